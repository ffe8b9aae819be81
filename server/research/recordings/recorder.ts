import { type Cancel, repeat, together } from "../../../protocol/base/clock";
import { sameHandle } from "../../../protocol/posts/handles";
import type { Post } from "../../../protocol/posts/post";
import type { Address } from "../../../protocol/solana/address";
import { LINKED_WAIT_SECONDS } from "../../../protocol/trading/line/rule";
import { msUntilReview } from "../../automation/rules/choose-coin";
import type { Matcher } from "../../automation/rules/matcher";
import { type Occasion, ownPartOf, writtenIn } from "../../automation/rules/occasions";
import { HOUR_MS } from "../../base/durations";
import type { NodeBudget } from "../../chain/budget/node-budget";
import type { SolPrice } from "../../chain/sol-price";
import type { CoinRefresher } from "../../market/coins/coin-refresher";
import type { PostFeed } from "../../posts/feed/post-feed";
import type { WatchListSync } from "../../posts/watch-list/watch-list-sync";
import { COVERAGE_NOTED_MS } from "./coverage";
import { type RecordedPoolParts, RecordedPools } from "./recorded-pools";
import { toRecordedPost } from "./recorded-post";
import { RECORDED_MS } from "./recording";
import type { RecordingStore } from "./recording-store";
import { RecordingWriter } from "./recording-writer";

export interface RecorderParts extends RecordedPoolParts {
  store: RecordingStore;
  /** The recorder notes the same coins as the rules' matcher, at the same moments, so a replay chooses as a rule would. */
  matcher: Pick<Matcher, "candidates" | "reviewed">;
  posts: PostFeed;
  watching: WatchListSync;
  coinRefresher: CoinRefresher;
  solPrice: SolPrice;
  nodeBudget: NodeBudget;
  hasRoom: () => boolean;
  buyStaleMs: number;
}

interface OpenRecording {
  writer: RecordingWriter;
  occasion: Pick<Occasion, "post" | "addresses">;
  /** The coins whose pools it has followed. */
  mints: Set<Address>;
  tendedAt: number;
  /** When its addresses are next looked up. */
  lookUpAt: number;
}

/** For so long a rule may still be choosing its coin. */
const CHOOSING_MS = LINKED_WAIT_SECONDS * 1_000 + 1_000;
const TICK_MS = 1_000;
/** How often an older recording looks for new links and is written out. A crash loses at most this much. */
const TEND_MS = 30_000;
/** A post can draw hundreds of copycats. All are listed, and the first of them are priced. */
const MOST_POOLS_OF_A_POST = 20;
const MOST_JUDGED = 10;
const MOST_OPEN = 5_000;
/** Each is looked at ten times a second, on the thread that fires stops. */
const MOST_CHOOSING = 100;

/** Keeps a recording open for an hour after each post. */
export class Recorder {
  /** By post, oldest first. */
  private readonly open = new Map<string, OpenRecording>();
  private readonly choosing = new Set<OpenRecording>();
  private readonly pools: RecordedPools;
  private cancelLook: Cancel | undefined;

  constructor(private readonly parts: RecorderParts) {
    this.pools = new RecordedPools(parts);
  }

  /** Why nothing is being recorded. */
  get paused(): string | null {
    const { store, nodeBudget, hasRoom } = this.parts;
    if (store.caps.mostBytes === 0) return "Recording is turned off: RECORDINGS_MB is 0.";
    if (store.isBehind) return "Recording is paused, because the disk cannot keep up with the posts.";
    if (!hasRoom()) return "Recording is paused, because the disk is nearly full.";
    return nodeBudget.hasSurplus ? null : "Recording is paused, because the node budget has no credits to spare.";
  }

  start(): Cancel {
    const { posts, matcher, store, clock } = this.parts;
    void store.load();
    this.noteCoverage();
    return together(
      posts.delivered.listen(({ post, missed }) => this.begin(post, missed)),
      posts.deleted.listen((ids) => ids.forEach((id) => this.takeDeletion(id))),
      matcher.reviewed.listen(() => this.lookAtAll()),
      repeat(clock, TICK_MS, () => this.tick()),
      repeat(clock, COVERAGE_NOTED_MS, () => this.noteCoverage()),
      repeat(clock, HOUR_MS, () => store.prune()),
      () => {
        for (const recording of this.open.values()) this.close(recording);
        this.cancelLook?.();
      },
      this.pools.start(),
    );
  }

  /** Resolves once the files hold all that has been seen so far. */
  save(): Promise<void> {
    for (const recording of this.open.values())
      if (recording.writer.hasNews || recording.mints.size > 0 || this.choosing.has(recording)) this.write(recording);
    return this.parts.store.idle();
  }

  private noteCoverage(): void {
    if (this.paused === null) void this.parts.store.noteCoverage();
  }

  private begin(post: Post, missed: boolean): void {
    const { posts, store, clock } = this.parts;
    if (this.paused !== null || this.open.has(post.id_str) || store.has(post.id_str)) return;
    // Anyone may post to a launcher's account, and Bluesky may bring every post that names a coin.
    if ((post.source === "believe" || post.user.network === "bluesky") && !this.isWatched(post)) return;
    const now = clock.now();
    const parent = posts.get(post.in_reply_to_status_id_str ?? "");
    const writer = new RecordingWriter(toRecordedPost({ post, parent, missed, now }));
    const occasion = { post: ownPartOf(post), addresses: writtenIn(post).addresses };
    const recording = { writer, occasion, mints: new Set<Address>(), tendedAt: now, lookUpAt: now };
    this.open.set(post.id_str, recording);
    const [oldest] = this.open.values();
    if (oldest && this.open.size > MOST_OPEN) this.close(oldest);
    // No rule buys on a post that was missed, so it is worth no credits.
    if (missed || this.choosing.size >= MOST_CHOOSING) return this.close(recording);
    this.choosing.add(recording);
    this.look(recording);
    this.lookSoon();
  }

  private isWatched({ user }: Post): boolean {
    return this.parts.watching.list.all().some(({ handle }) => sameHandle(handle, user.screen_name));
  }

  private lookSoon(): void {
    const { clock } = this.parts;
    if (this.choosing.size === 0) return;
    this.cancelLook ??= clock.after(msUntilReview(clock.now()), () => {
      this.cancelLook = undefined;
      this.lookAtAll();
      this.lookSoon();
    });
  }

  private lookAtAll(): void {
    for (const recording of this.choosing) this.look(recording);
  }

  private look(recording: OpenRecording): void {
    const { matcher, coins, coinRefresher, solPrice, buyStaleMs, clock } = this.parts;
    const { writer, occasion, mints } = recording;
    const now = clock.now();
    const ageMs = now - writer.post.at;
    const seen = matcher.candidates.all(occasion);
    writer.look(now, seen);
    if (ageMs < buyStaleMs && now >= recording.lookUpAt) {
      // These reads compete with orders for the node, so they are repeated far less than a rule's.
      recording.lookUpAt = occasion.addresses.length === 1 ? now + TICK_MS : Infinity;
      matcher.candidates.lookUpAll(occasion.addresses);
    }
    if (ageMs > CHOOSING_MS) this.choosing.delete(recording);

    const named = seen.lookups.flatMap((lookup) => (lookup.is === "coin" ? lookup.candidate : []));
    for (const [place, { coin }] of [...named, ...seen.linked].entries()) {
      const state = place < MOST_JUDGED && ageMs <= CHOOSING_MS && coins.get(coin.mint);
      if (state) coinRefresher.want(state, "judged");
      if (mints.has(coin.mint) || mints.size >= MOST_POOLS_OF_A_POST) continue;
      mints.add(coin.mint);
      if (solPrice.lastUsd) writer.solPrice(now, solPrice.lastUsd);
      this.pools.follow(coin.mint, writer);
    }
  }

  private tick(): void {
    const { solPrice, clock } = this.parts;
    const now = clock.now();
    const isPaused = this.open.size > 0 && this.paused !== null;
    this.pools.recordGaps();
    for (const recording of this.open.values()) {
      const { writer, mints, tendedAt } = recording;
      if (mints.size > 0 && solPrice.lastUsd) writer.solPrice(now, solPrice.lastUsd);
      // A clock that is set back would put the entries out of order.
      if (isPaused || now - writer.post.at >= RECORDED_MS || now < tendedAt) this.close(recording);
      else if (now - tendedAt >= TEND_MS) this.tend(recording);
    }
  }

  private tend(recording: OpenRecording): void {
    const { writer, mints, tendedAt } = recording;
    const wasChoosing = tendedAt - writer.post.at <= CHOOSING_MS;
    recording.tendedAt = this.parts.clock.now();
    if (!this.choosing.has(recording)) this.look(recording);
    if (writer.hasNews || mints.size > 0 || wasChoosing) this.write(recording);
  }

  private takeDeletion(postId: string): void {
    const recording = this.open.get(postId);
    recording?.writer.deleted(this.parts.clock.now());
    void this.parts.store.removeTextOf(postId);
  }

  private write(recording: OpenRecording): void {
    const { store, clock, log } = this.parts;
    const { writer } = recording;
    const { name, isNew } = writer;
    store.append(name, writer.takeLines(clock.now()), isNew).catch((error: unknown) => {
      log.warn({ err: error }, "could not write a recording");
      this.forget(recording);
    });
  }

  private close(recording: OpenRecording): void {
    this.write(recording);
    this.forget(recording);
  }

  private forget(recording: OpenRecording): void {
    this.open.delete(recording.writer.post.id);
    this.choosing.delete(recording);
    for (const mint of recording.mints) this.pools.unfollow(mint, recording.writer);
  }
}
