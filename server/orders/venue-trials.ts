import { type Cancel, type Clock, sleep, together } from "../../protocol/base/clock";
import type { Signal } from "../../protocol/base/signal";
import type { VenueId } from "../../protocol/market/coin";
import { venueTraits } from "../../protocol/market/venue-traits";
import type { Notice } from "../../protocol/notifications/notice";
import type { Address } from "../../protocol/solana/address";
import { NO_LAMPORTS } from "../../protocol/solana/money";
import type { Side } from "../../protocol/trading/order";
import { attempt, type Log } from "../base/log";
import type { Rpc } from "../chain/rpc";
import { simulateUnsigned } from "../chain/simulation";
import type { Outbox } from "../execution/outbox";
import type { Prices } from "../market/prices/prices";
import { balanceOf } from "../positions/ledger";
import type { PositionStore } from "../positions/position-store";
import { explainFault } from "../venues/faults";
import { payablePart } from "../venues/sale-cap";
import type { TradingWallet, Wallets } from "../wallets/wallets";
import type { OrderService } from "./order-service";
import type { SwapTemplates } from "./routing/swap-templates";
import type { Execution } from "../execution/execution";

interface Parts {
  orderService: Pick<OrderService, "considered">;
  outbox: Outbox;
  swapTemplates: SwapTemplates;
  positionStore: PositionStore;
  execution: Pick<Execution, "balancesOf">;
  wallets: Wallets;
  prices: Prices;
  rpc: Rpc;
  notices: Signal<Notice>;
  clock: Clock;
  log: Log;
}

export interface VenueTrial {
  venue: VenueId;
  side: Side;
  /** Null if it passed. */
  failure: string | null;
}

const TRIAL_LAMPORTS = 1_000_000n;
/** The buy, its fees, and room for a balance that is a little out of date. */
const NEEDED_LAMPORTS = 2n * TRIAL_LAMPORTS;
/** A coin may graduate or be sold in the middle of a trial, so one failure proves nothing. */
const SECOND_TRY_MS = 2_000;
const RETRY_MS = 10_000;
const ANY_BLOCKHASH = new Uint8Array(32);

/**
 * Simulates a buy and a sale on each venue, once in each run, since a venue's makers can change their program at any
 * time. No order waits for it.
 */
export class VenueTrials {
  private readonly trials = new Map<string, VenueTrial>();
  private readonly notBefore = new Map<string, number>();
  private running = false;

  constructor(private readonly parts: Parts) {}

  results(): VenueTrial[] {
    return [...this.trials.values()];
  }

  start(): Cancel {
    const { orderService, outbox, wallets } = this.parts;
    this.running = true;
    return together(
      orderService.considered.listen(({ wallet, mint }) => {
        for (const side of ["buy", "sell"] as const) this.consider(wallet, mint, side);
      }),
      // A sale can be tried only once the wallet holds the coin, and a stop may need it at any moment after that.
      outbox.updated.listen(({ action, status, wallet_id, mint }) => {
        const wallet = action === "buy" && status === "filled" && wallets.get(wallet_id ?? "");
        if (wallet) this.consider(wallet, mint, "sell");
      }),
      () => (this.running = false),
    );
  }

  private consider(wallet: TradingWallet, mint: Address, side: Side): void {
    const { prices, clock, log } = this.parts;
    const venue = prices.peek(mint)?.pool?.venue;
    // A swap that cannot be armed is simulated with each order anyway.
    if (!venue || !venueTraits(venue).armable) return;
    const key = `${venue} ${side}`;
    if (clock.monotonic() < (this.notBefore.get(key) ?? 0) || this.amountFor(wallet, mint, side) === 0n) return;
    this.notBefore.set(key, Infinity);
    clock.after(0, () => {
      void attempt(log, "try a venue", this.tryAndReport(wallet, mint, venue, side)).finally(() => {
        if (this.trials.get(key)?.failure !== null) this.notBefore.set(key, clock.monotonic() + RETRY_MS);
      });
    });
  }

  private async tryAndReport(wallet: TradingWallet, mint: Address, venue: VenueId, side: Side): Promise<void> {
    const { notices, clock, log } = this.parts;
    let failure = await this.run(wallet, mint, venue, side);
    if (failure) {
      await sleep(clock, SECOND_TRY_MS);
      failure = await this.run(wallet, mint, venue, side);
    }
    if (failure === undefined) return;
    this.trials.set(`${venue} ${side}`, { venue, side, failure });
    if (failure === null) return;
    log.warn({ venue, side, mint, cause: failure }, "a simulated trade failed");
    const trade = side === "buy" ? "buy" : "sale";
    notices.emit({
      userId: wallet.userId,
      id: `trial:${venue}:${side}:${new Date(clock.now()).toISOString().slice(0, 13)}`,
      kind: "warning",
      title: `A simulated ${trade} on ${venue} failed`,
      body: `${failure} Nothing was sent. A real ${trade} there may fail too, and cost its network fee.`,
      mint,
    });
  }

  /** Zero if the wallet could not make the trade, in which case a failure would say nothing about the venue. */
  private amountFor(wallet: TradingWallet, mint: Address, side: Side, deposits = 0n): bigint {
    const { execution, positionStore, outbox } = this.parts;
    const funds = execution.balancesOf(wallet);
    if (!funds.onChain) return 0n;
    const spare = (funds.lamports ?? 0n) - outbox.reservedLamports(wallet.id) - deposits;
    if (side === "buy") return spare >= NEEDED_LAMPORTS ? TRIAL_LAMPORTS : 0n;
    const held = balanceOf(positionStore.get(wallet.id, mint).position);
    return spare > 0n && !funds.holding(mint)?.frozen ? held - outbox.reservedTokens(wallet.id, mint) : 0n;
  }

  /** Why it failed; null if it passed; undefined if it could not be tried. */
  private async run(
    wallet: TradingWallet,
    mint: Address,
    venue: VenueId,
    side: Side,
  ): Promise<string | null | undefined> {
    const { prices, swapTemplates, rpc } = this.parts;
    if (!this.running) return undefined;
    const { pool } = prices.requireTradable(mint);
    const swap = await swapTemplates.arm({ wallet, pool, side, tipped: false });
    const most = this.amountFor(wallet, mint, side, swap.deposits + swap.walletMinimum);
    const amountIn = side === "sell" ? payablePart(pool, most) : most;
    if (pool.venue !== venue || amountIn <= 0n) return undefined;
    const amounts = { amountIn, minOut: pool.quote(side, amountIn).amountOut / 2n, platformFee: 0n, tip: 0n };
    const terms = { blockhash: ANY_BLOCKHASH, unitLimit: swap.computeUnits, priorityFee: NO_LAMPORTS, amounts };
    const { err, logs } = (await simulateUnsigned(rpc, swap.template.fill(terms))).value;
    return err === null ? null : explainFault({ fault: err, logs: logs ?? [], instructions: [] }).error;
  }
}
