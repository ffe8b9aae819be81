import { LRUCache } from "lru-cache";
import { type Cancel, type Clock, repeat, together } from "../../../protocol/base/clock";
import { obtain } from "../../../protocol/base/obtain";
import { Signal } from "../../../protocol/base/signal";
import type { VenueId } from "../../../protocol/market/coin";
import type { Address } from "../../../protocol/solana/address";
import { attempt, type Log } from "../../base/log";
import { Switch } from "../../base/switch";
import type { NodeBudget } from "../../chain/budget/node-budget";
import { ACCOUNT_OPTIONS, atSlot, type ChainAccount, keyedAccountSchema } from "../../chain/rpc";
import { venues } from "../../venues";
import type { CurveReading } from "../../venues/listing";
import type { Venue } from "../../venues/venue";
import type { When } from "../coins/coin-trades";
import type { MarketSocket } from "./market-socket";
import type { RequestBudget } from "./request-budget";
import type { Viewers } from "./viewers";

interface Parts {
  socket: MarketSocket;
  nodeBudget: NodeBudget;
  budget: RequestBudget;
  viewers: Viewers;
  clock: Clock;
  log: Log;
}

export interface CurveUpdate extends CurveReading, When {
  venue: Venue;
  curve: Address;
}

/** A change as the subscription reported it. */
export interface HeardCurve extends When {
  venue: Venue;
  curve: Address;
  account: ChainAccount;
}

const notificationSchema = atSlot(keyedAccountSchema);
const REVIEW_MS = 1_000;
const LINGER_MS = 5_000;
const CONFIGS_KEPT = 5_000;

/**
 * Subscribes to every curve's account. Unlike logs, that skips failed transactions and sends at most one message per
 * curve per slot.
 */
export class CurveFeed {
  readonly updated = new Signal<CurveUpdate>();
  readonly heard = new Signal<HeardCurve>();
  private readonly wanted = new Signal();
  private wantedAt = -Infinity;
  private readonly activeSince = new Map<VenueId, number>();
  private readonly configs = new LRUCache<Address, Promise<ChainAccount | null>>({ max: CONFIGS_KEPT });

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { nodeBudget, viewers, clock } = this.parts;
    const streams = venues
      .filter(({ listing }) => listing)
      .map((venue) => ({ venue, stream: new Switch(() => this.listen(venue)) }));
    const review = (): void => {
      // A venue with no `launchIndex` is always subscribed, since a new curve is the cheapest sign of a launch there.
      for (const { venue, stream } of streams)
        stream.set(nodeBudget.allows("listPrices") && (viewers.present || this.isWanted || !venue.launchIndex));
    };
    review();
    return together(repeat(clock, REVIEW_MS, review), viewers.arrived.listen(review), this.wanted.listen(review), () =>
      streams.forEach(({ stream }) => stream.set(false)),
    );
  }

  /** Keeps the subscriptions for a few seconds more, although nobody looks. */
  want(): void {
    const wasWanted = this.isWanted;
    this.wantedAt = this.parts.clock.monotonic();
    if (!wasWanted) this.wanted.emit();
  }

  /** Whether every change to the venue's curves since that moment has been heard. */
  hasHeardSince(venue: VenueId | null, time: number): boolean {
    return venue !== null && time >= (this.activeSince.get(venue) ?? Infinity);
  }

  /** For how long every change to the venue's curves has been heard. Undefined while they are not. */
  heardForMs(venue: VenueId | null): number | undefined {
    const since = this.activeSince.get(venue ?? "");
    return since === undefined ? undefined : this.parts.clock.monotonic() - since;
  }

  /** Reports a curve's account, whether it was heard or read. */
  report(venue: Venue, curve: Address, account: ChainAccount, when: When): void {
    const { listing } = venue;
    const tell = (config?: ChainAccount | null): void => {
      const reading = listing?.read(account, config);
      if (reading) this.updated.emit({ ...reading, ...when, venue, curve });
    };
    const config = listing?.configOf?.(account);
    if (!config) return tell();
    void attempt(this.parts.log, "read a curve", this.configAt(config).then(tell));
  }

  private get isWanted(): boolean {
    return this.parts.clock.monotonic() - this.wantedAt < LINGER_MS;
  }

  private configAt(address: Address): Promise<ChainAccount | null> {
    return obtain(this.configs, address, async () => {
      const config = await this.parts.budget.rpc.curve.account(address).catch(() => null);
      if (!config) this.configs.delete(address);
      return config;
    });
  }

  private listen(venue: Venue): Cancel {
    const { socket, clock } = this.parts;
    const unsubscribe = socket.subscribe({
      method: "programSubscribe",
      params: [venue.program, { ...ACCOUNT_OPTIONS, filters: venue.listing?.filters }],
      onHeard: () => this.activeSince.set(venue.id, clock.monotonic()),
      onLost: () => this.activeSince.delete(venue.id),
      onResult: (result) => {
        const { slot, value } = notificationSchema.parse(result);
        // An update from a late socket does not show that the price is still current.
        const at = this.activeSince.has(venue.id) ? clock.monotonic() : 0;
        const { pubkey: curve, account } = value;
        if (!account) return;
        this.heard.emit({ venue, curve, account, slot, at });
        this.report(venue, curve, account, { slot, at, changed: true });
      },
    });
    return together(unsubscribe, () => this.activeSince.delete(venue.id));
  }
}
