import type { Results, RunningResult } from "../../../protocol/trading/journal";

export interface Outcome {
  id: string;
  /** Unix milliseconds. */
  closedMs: number;
  invested: bigint;
  realised: bigint;
  fees: bigint;
}

const PLOTTED_SPANS = 60;

/** The first index at which `isPast` holds. It must hold for every later one too. */
function firstIndex<Item>(items: readonly Item[], isPast: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The id breaks ties, so that pages neither repeat nor skip a trip. */
export const inClosingOrder = (a: Outcome, b: Outcome): number =>
  a.closedMs - b.closedMs || Number(a.id > b.id) - Number(a.id < b.id);

const percentOf = ({ realised, invested }: Outcome): number =>
  invested > 0n ? (100 * Number(realised)) / Number(invested) : 0;

/** Trips in the order that they closed, with figures that are kept up to date, so that reading them takes no pass over the trips. */
export class ResultSeries<Item extends Outcome> {
  readonly items: Item[] = [];
  /** Sorted when it is read, since putting each in its place makes a long history slow to load. */
  private readonly percents: number[] = [];
  private isSorted = true;
  // One entry for each trip, in lamports. They are exact up to nine million SOL.
  private readonly running: number[] = [];
  private readonly highs: number[] = [];
  private readonly drawdowns: number[] = [];
  private total = 0n;
  private fees = 0n;
  private wins = 0;

  add(item: Item): void {
    this.percents.push(percentOf(item));
    this.isSorted = false;
    const at = this.placeOf(item);
    this.items.splice(at, 0, item);
    this.count(item, 1, at);
  }

  remove(item: Item): void {
    this.percents.splice(this.percents.lastIndexOf(percentOf(item)), 1);
    const at = this.placeOf(item);
    this.items.splice(at, 1);
    this.count(item, -1, at);
  }

  /** Up to `limit` of those that closed just before `item`, or of the last. */
  before(item: Outcome | undefined, limit: number): Item[] {
    const end = item ? this.placeOf(item) : this.items.length;
    return this.items.slice(Math.max(0, end - limit), end);
  }

  results(): Results {
    if (!this.isSorted) this.percents.sort((a, b) => a - b);
    this.isSorted = true;
    const { length } = this.percents;
    const below = this.percents[(length - 1) >> 1];
    const above = this.percents[length >> 1];
    return {
      count: length,
      wins: this.wins,
      medianPercent: below === undefined || above === undefined ? null : (below + above) / 2,
      totalLamports: this.total.toString(),
      feesLamports: this.fees.toString(),
      drawdownLamports: BigInt(this.drawdowns.at(-1) ?? 0).toString(),
    };
  }

  /** Each span gives its lowest, highest and last point, so that no drawdown is smoothed away. */
  runningResult(): RunningResult {
    const { running } = this;
    const span = Math.ceil(running.length / PLOTTED_SPANS);
    const kept = new Set<number>();
    for (let start = 0; start < running.length; start += span) {
      const end = Math.min(start + span, running.length);
      let lowest = start;
      let highest = start;
      for (let at = start; at < end; at++) {
        if ((running[at] ?? 0) < (running[lowest] ?? 0)) lowest = at;
        if ((running[at] ?? 0) > (running[highest] ?? 0)) highest = at;
      }
      kept
        .add(Math.min(lowest, highest))
        .add(Math.max(lowest, highest))
        .add(end - 1);
    }
    return [[0, 0], ...[...kept].map((at): [number, number] => [at + 1, running[at] ?? 0])];
  }

  private placeOf(item: Outcome): number {
    return firstIndex(this.items, (other) => inClosingOrder(other, item) >= 0);
  }

  /** Only the trips from `changedAt` on are added up again, and a change is nearly always to one of the last. */
  private count({ realised, fees }: Item, sign: 1 | -1, changedAt: number): void {
    const { items, running, highs, drawdowns } = this;
    this.total += BigInt(sign) * realised;
    this.fees += BigInt(sign) * fees;
    if (realised > 0n) this.wins += sign;
    running.length = highs.length = drawdowns.length = changedAt;
    for (const item of items.slice(changedAt)) {
      const total = (running.at(-1) ?? 0) + Number(item.realised);
      const high = Math.max(highs.at(-1) ?? 0, total);
      running.push(total);
      highs.push(high);
      drawdowns.push(Math.max(drawdowns.at(-1) ?? 0, high - total));
    }
  }
}
