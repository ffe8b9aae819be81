import { z } from "zod";
import type { Cancel } from "../../protocol/clock";
import { RecentMap } from "../../protocol/recent-map";
import { Signal } from "../../protocol/signal";
import type { Subscriptions } from "../chain/node-socket";
import { atSlot, COMMITMENT, type Rpc } from "../chain/rpc";
import { attempt, type Log } from "../log";
import { Lanes } from "../queues";
import { venues } from "../venues";
import type { EventDecoder } from "../venues/decoding";
import { LOG_TRUNCATED } from "../venues/raw-events";
import type { Sighting } from "./coin-book";

const notificationSchema = atSlot(z.object({ signature: z.string(), err: z.unknown(), logs: z.array(z.string()) }));
const MOST_WAITING_LOOKUPS = 200;

/** Reads the venues' logs as they are written. */
export class MarketFeed {
  readonly sighted = new Signal<Sighting>();
  /** The feed has begun, or begun again, so whatever came just before was missed. */
  readonly resumed = new Signal();
  /** A transaction that calls two venues is reported by both subscriptions. */
  private readonly seen = new RecentMap<string, true>(20_000);
  private readonly lookups = new Lanes(2);

  constructor(
    private readonly decoder: EventDecoder,
    private readonly rpc: Rpc,
    private readonly subscriptions: Subscriptions,
    private readonly log: Log,
  ) {}

  start(): Cancel {
    const stops = venues.map(({ program }, index) =>
      this.subscriptions.subscribe({
        method: "logsSubscribe",
        params: [{ mentions: [program] }, { commitment: COMMITMENT }],
        onActive: index === venues.length - 1 ? () => this.resumed.emit() : undefined,
        onResult: (result) => this.receive(result),
      }),
    );
    return () => stops.forEach((stop) => stop());
  }

  private receive(result: unknown): void {
    const { slot, value } = notificationSchema.parse(result);
    const { signature, err, logs } = value;
    if (err !== null || this.seen.has(signature)) return;
    this.seen.set(signature, true);
    const fromLogs = (): void => this.sighted.emit({ signature, slot, events: this.decoder.fromLogs(logs) });
    if (!logs.includes(LOG_TRUNCATED) || this.lookups.backlog > MOST_WAITING_LOOKUPS) return fromLogs();

    const lookUp = async (): Promise<void> => {
      const transaction = await this.rpc.transaction(signature).catch(() => null);
      if (transaction) this.sighted.emit({ signature, slot, events: this.decoder.fromTransaction(transaction) });
      else fromLogs();
    };
    void attempt(this.log, "read a transaction whose logs were cut short", this.lookups.run(lookUp));
  }
}
