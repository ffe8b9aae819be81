import { type Cancel, type Clock, repeat, together } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import type { Address } from "../../../protocol/solana/address";
import { HOUR_MS, MINUTE_MS } from "../../base/durations";
import { attempt, type Log } from "../../base/log";
import { Switch } from "../../base/switch";
import type { NodeBudget } from "../../chain/budget/node-budget";
import type { Heartbeat } from "../../chain/subscriptions/heartbeat";
import type { MarketSocket } from "../feed/market-socket";
import type { RequestBudget } from "../feed/request-budget";
import { fetchTransaction, listenToLogs } from "../feed/transactions";
import { type WalletTrade, walletTradesIn, walletTradesInLogs } from "./wallet-trades";

interface Parts {
  socket: MarketSocket;
  budget: RequestBudget;
  nodeBudget: NodeBudget;
  heartbeat: Pick<Heartbeat, "slot">;
  clock: Clock;
  log: Log;
}

export interface HeardTrade extends WalletTrade {
  wallet: Address;
  signature: string;
  slot: number;
  /** Unix seconds. */
  time: number;
  /** How long before it was reported. */
  ageMs: number;
}

interface Trader {
  address: Address;
  subscription: Switch;
  /** When it was last known to be unheard, on the monotonic clock. Null while it is heard. */
  unheardSince: number | null;
  /** What it may still cost. */
  credits: number;
  creditedAt: number;
  cutOffUntil: number;
  blind: string | null;
  /** Fetches overlap, but its trades are reported in the order that they were heard. */
  turn: Promise<unknown>;
  /** The latest, since a node may report a transaction twice. */
  signatures: string[];
  /** Oldest first. */
  recent: HeardTrade[];
}

/** What one wallet may cost, in credits. It allows for a very busy person, and not for a bot. */
export const WALLET_ALLOWANCE = { perHour: 600, atOnce: 100 };
/** A swap's logs are about 5 kB. */
const CREDITS = { notification: 0.1, fetch: 1 };
const CUT_OFF_MINUTES = 15;
export const FLOODING = `It is in more transactions than the node budget allows, as a bot is, so it is cut off for ${CUT_OFF_MINUTES} minutes at a time.`;
const MOST_HEARD = 1_000;
const TRADES_KEPT = 100;
const SLOT_MS = 400;
const REVIEW_MS = 1_000;
/** A new subscription is answered within this time. */
const ANSWER_MS = 2_000;

/** Hears the trades of wallets, with one subscription for each, however many users and rules want it. */
export class TraderFeed {
  readonly traded = new Signal<HeardTrade>();
  /** Carries a wallet that may have traded, in a transaction that the node would not give. */
  readonly unread = new Signal<Address>();
  /** Carries the wallet whose `blindnessOf` has changed. */
  readonly sightChanged = new Signal<Address>();
  /** Rules come first when there is no room for every wallet. */
  private readonly wanted = { rules: [] as readonly Address[], lists: [] as readonly Address[] };
  private readonly traders = new Map<Address, Trader>();
  private running = false;

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    this.running = true;
    this.review();
    return together(
      repeat(this.parts.clock, REVIEW_MS, () => this.review()),
      () => {
        this.running = false;
        for (const { subscription } of this.traders.values()) subscription.set(false);
      },
    );
  }

  /** Replaces what was wanted for that purpose before. */
  want(purpose: "rules" | "lists", addresses: readonly Address[]): void {
    this.wanted[purpose] = addresses;
    if (addresses.some((address) => !this.traders.has(address))) this.review();
  }

  recentOf(address: Address): readonly HeardTrade[] {
    return this.traders.get(address)?.recent ?? [];
  }

  /** Why the wallet's trades are not heard, or would not be. */
  blindnessOf(address: Address): string | null {
    const { nodeBudget, clock } = this.parts;
    const trader = this.traders.get(address);
    if (!nodeBudget.allows("listPrices")) return "The node budget has given up followed wallets.";
    if (!trader) return null;
    if (clock.monotonic() < trader.cutOffUntil) return FLOODING;
    if (!trader.subscription.on) return `This server already follows ${MOST_HEARD} wallets, which is its limit.`;
    const unheardMs = clock.monotonic() - (trader.unheardSince ?? Infinity);
    return unheardMs > ANSWER_MS ? "The Solana node is not reporting the wallet's trades." : null;
  }

  private review(): void {
    const { nodeBudget, clock } = this.parts;
    if (!this.running) return;
    const wanted = new Set([...this.wanted.rules, ...this.wanted.lists]);
    for (const { address, subscription } of this.traders.values()) {
      if (wanted.has(address)) continue;
      subscription.set(false);
      this.traders.delete(address);
    }
    for (const [place, address] of [...wanted].entries()) {
      const trader = this.traders.get(address) ?? this.add(address);
      const mayListen = place < MOST_HEARD && nodeBudget.allows("listPrices");
      trader.subscription.set(mayListen && clock.monotonic() >= trader.cutOffUntil);
      const blind = this.blindnessOf(address);
      if (blind === trader.blind) continue;
      trader.blind = blind;
      this.sightChanged.emit(address);
    }
  }

  private add(address: Address): Trader {
    const { socket, clock } = this.parts;
    const onHearing = (heard: boolean): void => void (trader.unheardSince = heard ? null : clock.monotonic());
    const onFailed = (): void => void this.charge(trader, CREDITS.notification);
    const trader: Trader = {
      address,
      subscription: new Switch(() => {
        onHearing(false);
        return listenToLogs(socket, address, onHearing, (...told) => this.take(trader, ...told), onFailed);
      }),
      unheardSince: null,
      credits: WALLET_ALLOWANCE.atOnce,
      creditedAt: clock.monotonic(),
      cutOffUntil: -Infinity,
      blind: null,
      turn: Promise.resolve(),
      signatures: [],
      recent: [],
    };
    this.traders.set(address, trader);
    return trader;
  }

  /** Cuts the wallet off, and returns false, if its allowance does not cover this. */
  private charge(trader: Trader, credits: number): boolean {
    const now = this.parts.clock.monotonic();
    const earned = ((now - trader.creditedAt) / HOUR_MS) * WALLET_ALLOWANCE.perHour;
    trader.credits = Math.min(WALLET_ALLOWANCE.atOnce, trader.credits + earned) - credits;
    trader.creditedAt = now;
    if (trader.credits >= 0) return true;
    trader.cutOffUntil = now + CUT_OFF_MINUTES * MINUTE_MS;
    trader.subscription.set(false);
    return false;
  }

  private take(trader: Trader, signature: string, slot: number, logs: string[]): void {
    const { budget, heartbeat, clock, log } = this.parts;
    const { address: wallet, signatures, turn } = trader;
    const told = signatures.includes(signature) ? [] : walletTradesInLogs(logs, wallet);
    if (!this.charge(trader, CREDITS.notification + (told ? 0 : CREDITS.fetch)) || told?.length === 0) return;
    trader.signatures = [...signatures, signature].slice(-TRADES_KEPT);
    const heardAt = clock.monotonic();

    const report = async (): Promise<void> => {
      const transaction = told ? null : await fetchTransaction({ budget, clock }, signature, "asked");
      await turn;
      if (!told && !transaction) return this.unread.emit(wallet);
      for (const trade of transaction ? walletTradesIn(transaction, wallet) : (told ?? [])) {
        const ageMs = Math.max(clock.monotonic() - heardAt, ((heartbeat.slot ?? slot) - slot) * SLOT_MS);
        const time = trade.unixTime ?? Math.floor((clock.now() - ageMs) / 1_000);
        const heard = { ...trade, wallet, signature, slot, time, ageMs };
        trader.recent = [...trader.recent, heard].slice(-TRADES_KEPT);
        if (this.running) this.traded.emit(heard);
      }
    };
    trader.turn = attempt(log, "read a followed wallet's transaction", report());
  }
}
