import { obtain } from "../../../protocol/base/obtain";
import { type Grouping, GROUPINGS } from "../../../protocol/trading/journal-terms";
import { ResultSeries } from "./result-series";
import type { ClosedTrip } from "./trip-reader";

type Series = ResultSeries<ClosedTrip>;

const KEYS: Record<Grouping, (facts: ClosedTrip["facts"]) => string> = {
  author: ({ postAuthor }) => postAuthor?.toLowerCase() ?? "",
  launchpad: ({ launchpad }) => launchpad ?? "",
  /** Of the first buy, in UTC. */
  hour: ({ openedAt }) => openedAt.slice(11, 13),
  exit: ({ ending }) => ending,
  preset: ({ preset }) => preset?.toString() ?? "",
  rule: ({ ruleId }) => ruleId ?? "",
  wallet: ({ walletId }) => walletId,
};

/** One user's trips of one kind, real or paper, in every grouping. */
export class TripIndex {
  readonly all: Series = new ResultSeries();
  private readonly byId = new Map<string, ClosedTrip>();
  private readonly groups = new Map<Grouping, Map<string, Series>>();

  get(id: string): ClosedTrip | undefined {
    return this.byId.get(id);
  }

  groupsBy(grouping: Grouping): Map<string, Series> {
    return obtain(this.groups, grouping, () => new Map());
  }

  /** Replaces any trip with the same id. */
  put(trip: ClosedTrip): void {
    const old = this.byId.get(trip.id);
    this.byId.set(trip.id, trip);
    const groups = GROUPINGS.map((by) => obtain(this.groupsBy(by), KEYS[by](trip.facts), () => new ResultSeries()));
    for (const series of [this.all, ...groups]) {
      if (old) series.remove(old);
      series.add(trip);
    }
  }
}
