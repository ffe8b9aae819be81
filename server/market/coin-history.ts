import type { Address } from "../../protocol/address";
import type { Rpc } from "../chain/rpc";
import { Lanes } from "../queues";
import { venues } from "../venues";
import type { EventDecoder } from "../venues/decoding";
import type { Sighting } from "./coin-book";

const RECENT_LAUNCHES = 40;
const LONGEST_HISTORY = 600;

/** Reads from the chain what happened before the feed was listening. */
export class CoinHistory {
  private readonly lanes = new Lanes(4);

  constructor(
    private readonly decoder: EventDecoder,
    private readonly rpc: Rpc,
  ) {}

  async recentLaunches(): Promise<Sighting[]> {
    const indexes = venues.flatMap(({ launchIndex }) => launchIndex ?? []);
    const lists = await Promise.all(indexes.map((index) => this.rpc.signaturesFor(index, RECENT_LAUNCHES)));
    return this.read(lists.flat());
  }

  /** Everything since the launch, oldest first. Null if there is too much to read, or the node no longer has it all. */
  async of(mint: Address): Promise<Sighting[] | null> {
    const entries = await this.lanes.run(() => this.rpc.signaturesFor(mint, LONGEST_HISTORY));
    if (entries.length >= LONGEST_HISTORY) return null;
    const sightings = await this.read(entries);
    const launched = sightings.some(({ events }) =>
      events.some((event) => event.kind === "create" && event.mint === mint),
    );
    return launched && sightings.length === entries.filter(({ err }) => err === null).length ? sightings : null;
  }

  private async read(newestFirst: { signature: string; err?: unknown }[]): Promise<Sighting[]> {
    let failed = false;
    const fetchOne = async (signature: string): Promise<Sighting[]> => {
      // One refusal is enough: a node that is limiting us should not get hundreds more.
      if (failed) return [];
      const transaction = await this.rpc.transaction(signature).catch((error: unknown) => {
        failed = true;
        throw error;
      });
      return transaction
        ? [{ signature, slot: transaction.slot, events: this.decoder.fromTransaction(transaction) }]
        : [];
    };
    const succeeded = newestFirst.filter(({ err }) => err === null).reverse();
    return (await Promise.all(succeeded.map(({ signature }) => this.lanes.run(() => fetchOne(signature))))).flat();
  }
}
