import { z } from "zod";
import type { Address } from "../../protocol/address";
import { COMMITMENT } from "../chain/rpc";
import { Lanes } from "../queues";
import { venues } from "../venues";
import type { EventDecoder } from "../venues/decoding";
import type { Sighting } from "./coin-book";
import type { RequestBudget, Urgency } from "./request-budget";

const entriesSchema = z.array(
  z.object({ signature: z.string(), slot: z.number(), err: z.unknown(), blockTime: z.number().nullish() }),
);
type Entry = z.infer<typeof entriesSchema>[number];

const RECENT_LAUNCHES = 40;
/** The most that a node lists at once. */
const PAGE = 1_000;
/** How much of the request budget one coin's history is worth, in seconds. */
const WORTH_SECONDS = { asked: 60, listed: 10 };

/** Reads from the chain what happened while the feed was not listening. */
export class CoinHistory {
  constructor(
    private readonly decoder: EventDecoder,
    private readonly budget: RequestBudget,
  ) {}

  /** Oldest first. */
  async recentLaunches(isNew: (signature: string) => boolean): Promise<Sighting[]> {
    const indexes = venues.flatMap(({ launchIndex }) => launchIndex ?? []);
    const lists = await Promise.all(indexes.map((index) => this.list(index, RECENT_LAUNCHES, "followed")));
    const entries = lists.flat().filter(({ signature, err }) => err === null && isNew(signature));
    return (await this.read(entries, () => "followed")).filter((sighting) => sighting !== null);
  }

  /** A coin's transactions from a slot onwards, oldest first. Null if they are too many, or the node lacks some. */
  async since(
    mint: Address,
    fromSlot: number,
    isNew: (signature: string) => boolean,
    isAsked: () => boolean,
  ): Promise<Sighting[] | null> {
    const urgency = isAsked() ? "asked" : "listed";
    const page = await this.list(mint, PAGE, urgency);
    if (page.length >= PAGE && page.every(({ slot }) => slot >= fromSlot)) return null;
    const entries = page.filter(({ signature, slot, err }) => err === null && slot >= fromSlot && isNew(signature));
    if (entries.length > this.budget.perSecond * WORTH_SECONDS[urgency]) return null;
    // A long history takes its turn with held coins' trades, and steps back once the cursor has moved on.
    const sightings = await this.read(entries, () => (isAsked() ? "followed" : "listed"));
    return sightings.every((sighting) => sighting !== null) ? sightings : null;
  }

  private list(address: Address, limit: number, urgency: Urgency): Promise<Entry[]> {
    const params = [address, { limit, commitment: COMMITMENT }];
    return this.budget.rpc[urgency].call("getSignaturesForAddress", params, entriesSchema);
  }

  private read(newestFirst: Entry[], urgencyNow: () => Urgency): Promise<(Sighting | null)[]> {
    const lanes = new Lanes(4);
    let failed = false;
    const fetchOne = async ({ signature, slot, blockTime }: Entry): Promise<Sighting | null> => {
      // One refusal is enough: a node that is limiting us should not get hundreds more.
      if (failed) return null;
      const transaction = await this.budget.rpc[urgencyNow()].transaction(signature).catch((error: unknown) => {
        failed = true;
        throw error;
      });
      const at = blockTime ? blockTime * 1_000 : undefined;
      return transaction && { signature, slot, at, events: this.decoder.fromTransaction(transaction) };
    };
    return Promise.all(newestFirst.toReversed().map((entry) => lanes.run(() => fetchOne(entry))));
  }
}
