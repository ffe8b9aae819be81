import { LRUCache } from "lru-cache";
import { type Cancel, type Clock, together } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import type { VenueId } from "../../../protocol/market/coin";
import type { Address } from "../../../protocol/solana/address";
import { attempt, type Log } from "../../base/log";
import { Switch } from "../../base/switch";
import type { NodeBudget } from "../../chain/budget/node-budget";
import { venueById, venues } from "../../venues";
import { type EventDecoder, logsHoldAllEvents } from "../../venues/decoding";
import { LOG_TRUNCATED } from "../../venues/raw-events";
import type { Venue } from "../../venues/venue";
import type { MarketFeed, ObservedTransaction } from "./market-feed";
import type { MarketSocket } from "./market-socket";
import type { RequestBudget, Urgency } from "./request-budget";
import { fetchTransaction, listenToLogs } from "./transactions";

interface Parts {
  decoder: EventDecoder;
  nodeBudget: NodeBudget;
  budget: RequestBudget;
  socket: MarketSocket;
  clock: Clock;
  log: Log;
}

/** How much of a transaction has been reported. For a fetched one, whether the fetch worked. */
type Reading = "logs" | Promise<boolean>;

const READINGS_KEPT = 30_000;

/** Reads logs as they are written, and fetches the transactions whose logs tell too little. */
export class RpcFeed implements MarketFeed {
  readonly observed = new Signal<ObservedTransaction>();
  readonly resumed = new Signal<{ again: boolean }>();
  readonly interrupted = new Signal<VenueId>();
  readonly missed = new Signal<{ mint: Address; slot?: number }>();
  private readonly begun = new Set<VenueId>();
  private readonly covered = new Set<VenueId>();
  /** Several subscriptions may report one transaction. */
  private readonly readings = new LRUCache<string, Reading>({ max: READINGS_KEPT });

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { nodeBudget } = this.parts;
    const launches = new Switch(() => together(...venues.flatMap((venue) => this.listenToVenue(venue) ?? [])));
    const review = (): void => launches.set(nodeBudget.allows("launches"));
    review();
    return together(nodeBudget.changed.listen(review), () => launches.set(false));
  }

  covers(venue: VenueId): boolean {
    return this.covered.has(venue);
  }

  follow(mint: Address, onHearing: (heard: boolean) => void): Cancel {
    const hearing = (heard: boolean): void => {
      this.missed.emit({ mint });
      onHearing(heard);
    };
    // Fetches overlap, but a sale must not be reported before the purchase that it follows.
    let turn: Promise<unknown> = Promise.resolve();
    return listenToLogs(this.parts.socket, mint, hearing, (signature, slot, logs) => {
      if (logsHoldAllEvents(logs)) return this.readLogs(signature, slot, logs);
      const reading = this.lookUp(signature, slot, "followed", logs, turn);
      turn = reading.then((read) => read || this.missed.emit({ mint, slot }));
    });
  }

  private listenToVenue({ id, program, launchIndex, tradesInLogs }: Venue): Cancel | undefined {
    const { unlimited } = this.parts.nodeBudget;
    // A whole program's logs cost hundreds of dollars a month, so they are read only with no limit on credits.
    const whole = unlimited && tradesInLogs;
    const address = whole ? program : launchIndex;
    if (!address) return undefined;
    const hearing = (heard: boolean): void => {
      if (heard) {
        if (whole) this.covered.add(id);
        this.resumed.emit({ again: this.begun.has(id) });
        this.begun.add(id);
      } else if (this.covered.delete(id)) this.interrupted.emit(id);
    };
    return listenToLogs(this.parts.socket, address, hearing, (signature, slot, logs) => {
      if (logs.includes(LOG_TRUNCATED)) void this.lookUp(signature, slot, unlimited ? "followed" : "launch", logs);
      else this.readLogs(signature, slot, logs);
    });
  }

  private readLogs(signature: string, slot: number, logs: string[]): void {
    if (this.readings.peek(signature)) return;
    this.readings.set(signature, "logs");
    this.report(signature, slot, this.parts.decoder.fromLogs(logs));
  }

  private lookUp(
    signature: string,
    slot: number,
    urgency: Urgency,
    logs: string[],
    turn?: Promise<unknown>,
  ): Promise<boolean> {
    const earlier = this.readings.peek(signature);
    if (earlier && earlier !== "logs") return earlier;
    const { decoder, log } = this.parts;
    let read = false;
    const work = async (): Promise<void> => {
      const transaction = await fetchTransaction(this.parts, signature, urgency);
      await turn;
      const events = transaction ? decoder.fromTransaction(transaction) : decoder.fromLogs(logs);
      this.report(signature, slot, earlier ? events.filter(({ venue }) => !venueById(venue)?.tradesInLogs) : events);
      read = transaction !== null;
    };
    const reading = attempt(log, "read a transaction", work()).then(() => read);
    this.readings.set(signature, reading);
    return reading;
  }

  private report(signature: string, slot: number, events: ObservedTransaction["events"]): void {
    if (events.length > 0) this.observed.emit({ signature, slot, events });
  }
}
