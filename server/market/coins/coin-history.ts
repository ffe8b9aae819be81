import pLimit from "p-limit";
import { z } from "zod";
import { type Clock, sleep } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import { HOUR_MS } from "../../base/durations";
import { COMMITMENT } from "../../chain/rpc";
import { venues } from "../../venues";
import type { EventDecoder } from "../../venues/decoding";
import type { RequestBudget, Urgency } from "../feed/request-budget";
import { LOOKUP_PAUSES_MS } from "../feed/transactions";
import type { CoinState } from "./coin-state";
import type { ObservedTransaction } from "../feed/market-feed";

const entriesSchema = z.array(
  z.object({ signature: z.string(), slot: z.number(), err: z.unknown(), blockTime: z.number().nullish() }),
);
type Entry = z.infer<typeof entriesSchema>[number];

const RECENT_LAUNCHES = 40;
/** The most that a node lists at once. */
const PAGE = 1_000;
/** How much of the request budget one coin's history is worth, in seconds. */
const WORTH_SECONDS = { asked: 60, listed: 10 };
/** A history this short is read ahead of longer ones. A new coin misses no more than this before it is followed. */
const SHORT_HISTORY = 20;
/** A curve that is first seen this long after its launch is not reported as a new launch. */
const RECENT_MS = HOUR_MS;

/** How a coin is wanted at the moment, or null once it has left the screen. */
export type Demand = () => "asked" | "listed" | null;

const notServed = (): Refusal =>
  new Refusal("chain.unavailable", "The Solana node has not given all of a coin's transactions.");

/** Reads from the chain what happened while the feed was not listening. */
export class CoinHistory {
  constructor(
    private readonly decoder: EventDecoder,
    private readonly budget: RequestBudget,
    private readonly clock: Clock,
  ) {}

  /** Oldest first. */
  async recentLaunches(isNew: (signature: string) => boolean): Promise<ObservedTransaction[]> {
    const indexes = venues.flatMap(({ launchIndex }) => launchIndex ?? []);
    const lists = await Promise.all(indexes.map((index) => this.list(index, RECENT_LAUNCHES, "followed")));
    const entries = lists.flat().filter(({ signature, err }) => err === null && isNew(signature));
    return (await this.read(entries, () => "followed")).filter((observed) => observed !== null);
  }

  /** The transaction that opened a curve, or null if that was long ago. */
  async launchOf(curve: Address): Promise<ObservedTransaction | null> {
    for (const pauseMs of LOOKUP_PAUSES_MS) {
      if (pauseMs > 0) await sleep(this.clock, pauseMs);
      const page = await this.list(curve, PAGE, "curve");
      const first = page.findLast(({ err }) => err === null);
      if (page.length >= PAGE || (first?.blockTime ?? Infinity) * 1_000 < this.clock.now() - RECENT_MS) return null;
      const [observed] = first ? await this.read([first], () => "curve") : [];
      if (observed) return observed;
    }
    throw notServed();
  }

  /** A coin's transactions from a slot onwards, oldest first. Null if they are too many, or too old for the node. */
  async since(
    { mint, movedSlot }: Pick<CoinState, "mint" | "movedSlot">,
    fromSlot: number,
    isNew: (signature: string) => boolean,
    demand: Demand,
  ): Promise<ObservedTransaction[] | null> {
    const asked = demand() === "asked";
    const page = await this.listReaching(mint, Math.max(fromSlot, movedSlot), asked ? "asked" : "followed");
    if (fromSlot > 0 && page.every(({ slot }) => slot > fromSlot)) return null;
    if (page.length >= PAGE && page.every(({ slot }) => slot >= fromSlot)) return null;
    const entries = page.filter(({ signature, slot, err }) => err === null && slot >= fromSlot && isNew(signature));
    if (entries.length > this.budget.perSecond * WORTH_SECONDS[asked ? "asked" : "listed"]) return null;
    const transactions = await this.read(entries, () => {
      // A long history shares the priority of followed coins' trades, and drops lower once the cursor has moved on.
      const now = demand();
      return now && (now === "asked" || entries.length <= SHORT_HISTORY ? "followed" : "listed");
    });
    if (transactions.every((observed) => observed !== null)) return transactions;
    throw notServed();
  }

  /**
   * Retries until the list reaches `knownSlot`. A node lists a transaction some time after announcing it, and a short
   * list would look complete.
   */
  private async listReaching(mint: Address, knownSlot: number, urgency: Urgency): Promise<Entry[]> {
    for (const pauseMs of LOOKUP_PAUSES_MS) {
      if (pauseMs > 0) await sleep(this.clock, pauseMs);
      const page = await this.list(mint, PAGE, urgency);
      if (page.some(({ slot }) => slot >= knownSlot)) return page;
    }
    throw notServed();
  }

  private list(address: Address, limit: number, urgency: Urgency): Promise<Entry[]> {
    const params = [address, { limit, commitment: COMMITMENT }];
    return this.budget.rpc[urgency].call("getSignaturesForAddress", params, entriesSchema);
  }

  private read(newestFirst: Entry[], urgencyNow: () => Urgency | null): Promise<(ObservedTransaction | null)[]> {
    const limit = pLimit(4);
    let failed = false;
    const fetchOne = async ({ signature, slot, blockTime }: Entry): Promise<ObservedTransaction | null> => {
      // Stop at the first failure, so that a node that is rate-limiting us does not get hundreds more calls.
      const urgency = failed ? null : urgencyNow();
      if (!urgency) return null;
      const transaction = await this.budget.rpc[urgency].transaction(signature).catch((error: unknown) => {
        failed = true;
        throw error;
      });
      const at = blockTime ? blockTime * 1_000 : this.clock.now();
      return transaction && { signature, slot, at, events: this.decoder.fromTransaction(transaction) };
    };
    return Promise.all(newestFirst.toReversed().map((entry) => limit(() => fetchOne(entry))));
  }
}
