import { z } from "zod";
import type { Cancel } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import type { SpendingReport } from "../../../protocol/posts/sources";
import type { Basics } from "../../base/basics";
import type { Database } from "../../store/database";
import { DAY_MS } from "../../base/durations";
import { attempt } from "../../base/log";
import { isoTime } from "../../store/database";
import { readStored } from "../../store/read-stored";
import { X_PRICES } from "../x/x-api";
import type { XPayload } from "../x/x-schema";
import { readNote, writeNote } from "./source-notes";

const SAVE_MS = 1_000;
/** Beyond this many ids, a repeat is counted again, which overstates the cost and so is safe. */
const MOST_REMEMBERED = 100_000;

/** Amounts are in thousandths of a dollar. `day` counts UTC days from 1970. */
const tallySchema = z.object({ day: z.number(), spent: z.number(), onLookups: z.number() });
type Tally = z.infer<typeof tallySchema>;
type Kind = keyof typeof X_PRICES;
type Needs = Pick<Basics, "clock" | "log"> & { db: Database };

const mills = (dollars: number): number => Math.round(dollars * 1_000);

/** Counts what the X sources cost in each UTC day, as X does: each post and each user once. */
export class Spending {
  /** The cap has been reached, or a new day has lifted it. */
  readonly turned = new Signal();
  private readonly paid = new Set<string>();
  private cancelSave: Cancel | undefined;

  private constructor(
    private tally: Tally,
    readonly capUsd: number,
    private readonly needs: Needs,
  ) {}

  static async load(capUsd: number, needs: Needs): Promise<Spending> {
    const note = await readNote(needs.db, "spending");
    const tally = note === undefined ? { day: 0, spent: 0, onLookups: 0 } : readStored(tallySchema, note);
    if (tally) return new Spending(tally, capUsd, needs);
    // Counting from zero could spend the cap twice.
    needs.log.warn({ stored: note }, "could not read the day's spending at X, so today's cap counts as reached");
    const capped = { day: Math.floor(needs.clock.now() / DAY_MS), spent: mills(capUsd), onLookups: 0 };
    const spending = new Spending(capped, capUsd, needs);
    spending.save();
    return spending;
  }

  start(): Cancel {
    const { clock } = this.needs;
    const atMidnight = (): Cancel =>
      clock.after(this.resetsAt - clock.now(), () => {
        cancelMidnight = atMidnight();
        this.turned.emit();
      });
    let cancelMidnight = atMidnight();
    return () => {
      cancelMidnight();
      if (this.cancelSave) this.save();
    };
  }

  get isCapped(): boolean {
    return this.today().spent >= mills(this.capUsd);
  }

  get resetsAt(): number {
    return (this.today().day + 1) * DAY_MS;
  }

  /** Lookups get half of the cap at most, so that a long list of new accounts cannot stop the feed for the day. */
  get lookupsLeft(): number {
    const { spent, onLookups } = this.today();
    const left = Math.min(mills(this.capUsd) / 2 - onLookups, mills(this.capUsd) - spent);
    return Math.max(0, Math.floor(left / mills(X_PRICES.user)));
  }

  report(): SpendingReport {
    return { spentUsd: this.today().spent / 1_000, capUsd: this.capUsd, resetsAt: isoTime(this.resetsAt) };
  }

  hasPaidFor(postId: string): boolean {
    this.today();
    return this.paid.has(`post ${postId}`);
  }

  /** X does not say whether it bills for the posts and users that come along with a post, so they are counted too. */
  chargePosts({ data, includes: { tweets, posts, users } }: XPayload): void {
    this.charge(this.priceOf("post", [...data, ...tweets, ...posts]) + this.priceOf("user", users));
  }

  chargeLookups(users: { id: string }[]): void {
    const price = this.priceOf("user", users);
    this.today().onLookups += price;
    this.charge(price);
  }

  private priceOf(kind: Kind, items: { id: string }[]): number {
    this.today();
    if (this.paid.size > MOST_REMEMBERED) this.paid.clear();
    const before = this.paid.size;
    for (const { id } of items) this.paid.add(`${kind} ${id}`);
    return (this.paid.size - before) * mills(X_PRICES[kind]);
  }

  private charge(price: number): void {
    if (price === 0) return;
    const wasCapped = this.isCapped;
    this.tally.spent += price;
    if (wasCapped === this.isCapped) this.cancelSave ??= this.needs.clock.after(SAVE_MS, () => this.save());
    else {
      this.save();
      this.turned.emit();
    }
  }

  private today(): Tally {
    const day = Math.floor(this.needs.clock.now() / DAY_MS);
    if (day > this.tally.day) {
      this.tally = { day, spent: 0, onLookups: 0 };
      this.paid.clear();
    }
    return this.tally;
  }

  private save(): void {
    const { db, log } = this.needs;
    this.cancelSave?.();
    this.cancelSave = undefined;
    void attempt(log, "save the day's spending", writeNote(db, "spending", JSON.stringify(this.tally)));
  }
}
