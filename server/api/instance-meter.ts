import { LRUCache } from "lru-cache";
import { type Cancel, repeat, together } from "../../protocol/base/clock";
import type { Figures } from "../../protocol/instance/instance";
import type { Post } from "../../protocol/posts/post";
import { MINUTE_MS } from "../base/durations";
import { CASHBACK_PERCENT } from "../billing/billing";
import { isoTime } from "../store/database";
import type { Services } from "./services";

const DAY_MINUTES = 24 * 60;
const RESPONSES_KEPT = 200;
const SAMPLE_MS = 1_000;

/** Measures the figures that the landing page shows. They begin anew with the process. */
export class InstanceMeter {
  private readonly startedAt: number;
  private readonly countedPosts = new LRUCache<string, true>({ max: 1_000 });
  private readonly postsByMinute = new Map<number, number>();
  private readonly responsesMs: number[] = [];
  private readonly samples = { all: 0, up: 0 };

  constructor(private readonly services: Pick<Services, "clock" | "posts" | "billing" | "status">) {
    this.startedAt = services.clock.now();
  }

  start(): Cancel {
    const { posts, clock } = this.services;
    const countMissed = (): void => posts.recent().forEach((post) => this.count(post));
    countMissed();
    this.sample();
    return together(
      posts.arrived.listen((post) => this.count(post)),
      posts.caughtUp.listen(countMissed),
      repeat(clock, SAMPLE_MS, () => this.sample()),
    );
  }

  noteResponse(elapsedMs: number): void {
    if (this.responsesMs.push(elapsedMs) > RESPONSES_KEPT) this.responsesMs.shift();
  }

  figures(): Figures {
    const sorted = [...this.responsesMs].sort((a, b) => a - b);
    return {
      startedAt: isoTime(this.startedAt),
      postsPerDay: [...this.postsByMinute.values()].reduce((total, count) => total + count, 0),
      responseMs: sorted[Math.floor(sorted.length / 2)] ?? null,
      cashbackPercent: CASHBACK_PERCENT,
      platformFeePercent: Number(this.services.billing.platformFee?.rate ?? 0) / 100,
      uptimePercent: this.samples.all === 0 ? null : (100 * this.samples.up) / this.samples.all,
    };
  }

  private count({ id_str, created_at }: Post): void {
    if (this.countedPosts.has(id_str)) return;
    this.countedPosts.set(id_str, true);
    const minute = Math.floor(Date.parse(created_at) / MINUTE_MS);
    this.postsByMinute.set(minute, (this.postsByMinute.get(minute) ?? 0) + 1);
  }

  private sample(): void {
    const oldest = this.services.clock.now() / MINUTE_MS - DAY_MINUTES;
    for (const minute of this.postsByMinute.keys()) if (!(minute >= oldest)) this.postsByMinute.delete(minute);
    if (this.services.status().chain === "connected") this.samples.up++;
    if (this.samples.up > 0) this.samples.all++;
  }
}
