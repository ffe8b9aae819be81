import { type Cancel, together } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import type { Network, SourceName, WatchedAccount, WatchState } from "../../../protocol/posts/sources";
import type { SyncJob } from "../sources/sync-job";
import { awaitsLookup, type Watched, type WatchList } from "./watch-list";

/** Whether one source is watching one account, and if not, why. */
export interface WatchStatus {
  state: Exclude<WatchState, "unknown" | "off">;
  reason: string | null;
}

export const WATCHING: WatchStatus = { state: "watching", reason: null };

/** A source's side of the watch list: its rules, its subscriptions or its filter. */
export interface Watcher {
  readonly network: Network;
  readonly source: SourceName;
  readonly job?: SyncJob;
  statusOf(account: Watched): WatchStatus;
}

const NO_SOURCE: Record<Network, string> = {
  x: "No X source is on. Set X_BEARER_TOKEN, and check POST_SOURCES.",
  bluesky: "The Bluesky source is off. Add it to POST_SOURCES.",
};
const BEST_FIRST: WatchState[] = ["watching", "pending", "over-limit", "failed"];

/** Keeps every source in step with the watch list, and says where each account stands. */
export class WatchListSync {
  readonly changed = new Signal();

  constructor(
    readonly list: WatchList,
    private readonly watchers: Watcher[],
    /** What turns each network's handles into ids. */
    private readonly lookups: Partial<Record<Network, SyncJob>>,
  ) {}

  start(): Cancel {
    const jobs = [...Object.values(this.lookups), ...this.watchers.flatMap(({ job }) => job ?? [])];
    const wake = (): void => jobs.forEach((job) => job.wake());
    const tell = (): void => this.changed.emit();
    wake();
    return together(
      this.list.changed.listen(wake),
      this.list.changed.listen(tell),
      ...jobs.flatMap((job) => [job.ran.listen(tell), job.stop]),
    );
  }

  accounts(): WatchedAccount[] {
    return this.list.all().map((account) => {
      const { network, handle, name, followers, added_at: addedAt } = account;
      const automatic = this.list.isLauncher(account);
      return { network, handle, name, followers, addedAt, automatic, ...this.stateOf(account) };
    });
  }

  /** The sources that watch a network's accounts. */
  sourcesOf(network: Network): SourceName[] {
    return this.watchers.filter((watcher) => watcher.network === network).map(({ source }) => source);
  }

  private stateOf(account: Watched): Pick<WatchedAccount, "state" | "reason" | "sources"> {
    const { network, missing } = account;
    const standings = this.watchers
      .filter((watcher) => watcher.network === network)
      .map((watcher) => ({ source: watcher.source, ...watcher.statusOf(account) }))
      .sort((a, b) => BEST_FIRST.indexOf(a.state) - BEST_FIRST.indexOf(b.state));
    const [best] = standings;
    if (!best) return { state: "off", reason: NO_SOURCE[network], sources: [] };
    if (missing !== undefined) return { state: "unknown", reason: missing, sources: [] };
    const lookupProblem = awaitsLookup(account) ? this.lookups[network]?.problem : null;
    return {
      state: best.state,
      reason: lookupProblem ?? standings.find(({ reason }) => reason !== null)?.reason ?? null,
      sources: standings.filter(({ state }) => state === "watching").map(({ source }) => source),
    };
  }
}
