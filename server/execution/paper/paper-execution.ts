import { type Cancel, type Clock, sleep } from "../../../protocol/base/clock";
import { type Lamports, lamports, NO_LAMPORTS, sum } from "../../../protocol/solana/money";
import { venueTraits } from "../../../protocol/market/venue-traits";
import { attempt, type Log } from "../../base/log";
import { SerialQueues } from "../../base/queues";
import type { Rent } from "../../chain/rent";
import type { Mint } from "../../chain/tokens";
import type { Prices } from "../../market/prices/prices";
import { balanceOf } from "../../positions/ledger";
import type { PositionStore } from "../../positions/position-store";
import { venueById } from "../../venues";
import { holdingBytes } from "../../venues/token-instructions";
import type { SwapRequest } from "../../venues/venue";
import { type BalanceView, poolFor } from "../../wallets/balances";
import type { TradingWallet } from "../../wallets/wallets";
import type { Execution, Submit } from "../execution";
import { completed } from "../order-draft";
import { isOnChain, type OrderStore, type PendingOrder, type StoredOrder } from "../order-store";
import type { Outbox } from "../outbox";
import type { CheckedSwap } from "../swap";
import type { LandingDelay } from "./landing-delay";
import { type Arrival, arrivalAt, paperFill, type PaperOrder, toPaperOrder } from "./paper-fill";
import { isoTime } from "../../store/database";

interface Parts {
  outbox: Outbox;
  orders: OrderStore;
  positionStore: PositionStore;
  prices: Prices;
  rent: Rent;
  landingDelay: Pick<LandingDelay, "current">;
  /** Asks an aggregator what a swap would return now, since there is no pool of its to read. */
  requote?: (request: SwapRequest) => Promise<bigint>;
  clock: Clock;
  log: Log;
}

const RETRY_MS = 1_000;
const INTERRUPTED = "The server stopped before the paper order would have landed, so nothing was traded.";
const nothing = (): void => undefined;

/** Fills a paper wallet's orders against the real market, one landing delay late. It signs and sends nothing. */
export class PaperExecution implements Execution {
  /** One wallet's fills are worked out one at a time, since each depends on the position before it. */
  private readonly turns = new SerialQueues();
  private running = false;

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { outbox } = this.parts;
    this.running = true;
    // Nobody saw the pool at the moment when these would have landed.
    const outcome = { status: "expired", error: INTERRUPTED, code: "order.expired" } as const;
    for (const order of outbox.pending())
      if (!isOnChain(order)) void this.settle(order, () => outbox.settle(order, outcome));
    return () => (this.running = false);
  }

  /** The balances are what the wallet's fills add up to, so nothing is stored that could disagree with them. */
  balancesOf({ id, paperStart }: TradingWallet): BalanceView {
    const { positionStore } = this.parts;
    return {
      onChain: false,
      get lamports() {
        return lamports((paperStart ?? 0n) + sum(positionStore.of(id).map(({ solChange }) => solChange)));
      },
      holding: (mint) => ({ amount: balanceOf(positionStore.get(id, mint).position), frozen: false }),
      unpaidSales: (mint) => positionStore.get(id, mint).position?.soldTokens ?? 0n,
      ensureKnown: () => Promise.resolve(),
      follow: () => nothing,
      renewLists: nothing,
    };
  }

  ready(): Promise<Submit> {
    return Promise.resolve((swap) => this.submit(swap));
  }

  /** There is no key to decrypt. */
  readonly warmUp = nothing;
  /** A paper order is never stuck. */
  readonly hurrySales = nothing;

  private async submit({ draft, wallet, terms }: CheckedSwap): Promise<StoredOrder> {
    const { outbox, prices, landingDelay, clock } = this.parts;
    const order: PendingOrder = Object.assign(completed(draft, "pending", isoTime(clock.now())), {
      wallet_id: wallet.id,
      route: "paper" as const,
      // A fill is found by its order's signature, so a paper order needs something unique in that place.
      signature: `paper:${wallet.id}:${draft.trade_id}`,
      wire: "",
      last_valid_height: 0,
    });
    const paper = toPaperOrder(terms, draft.route === "bundle");
    const stored = await outbox.add(order, () => {
      const waitedMs = Math.max(0, clock.now() - Date.parse(order.received_at));
      const release = prices.hold(order.mint);
      clock.after(Math.max(0, landingDelay.current().ms - waitedMs), () => {
        if (this.running) void this.land(order, paper, wallet).finally(release);
      });
      return undefined;
    });
    if (!stored) throw new Error(`Paper order ${draft.trade_id} could not be stored`);
    return stored;
  }

  private async land(order: PendingOrder, paper: PaperOrder, wallet: TradingWallet): Promise<void> {
    const { outbox, positionStore, prices, clock } = this.parts;
    const { mint, pool, status } = prices.peek(order.mint) ?? {};
    const requoted = status === "migrating" ? undefined : await this.requote(order, paper, wallet);
    await this.settle(order, async () => {
      const rents = await this.rentsFor(order, mint);
      const { position } = positionStore.get(wallet.id, order.mint);
      // Asked in the wallet's turn, since two sales that land together share what the pool can pay.
      const met = pool && poolFor(this.balancesOf(wallet), order.mint, pool);
      const arrival = requoted ?? arrivalAt({ status, pool: met }, order.venue, paper);
      const { outcome, fill } = paperFill(paper, arrival, { position, ...rents });
      await outbox.settle(order, outcome, fill && { ...fill, signature: order.signature, at: isoTime(clock.now()) });
    });
  }

  /** Undefined for a venue whose pools we can read. */
  private requote(
    { mint, venue }: PendingOrder,
    { side, amountIn }: PaperOrder,
    wallet: TradingWallet,
  ): Promise<Arrival> | undefined {
    if (venueTraits(venue).readable) return undefined;
    return this.parts.requote?.({ side, mint, amountIn, wallet: wallet.address }).then(
      (amountOut): Arrival => ({ status: "quoted", quote: { amountOut, feeLamports: 0n } }),
      (): Arrival => ({ status: "unpriced" }),
    );
  }

  private async rentsFor(
    order: PendingOrder,
    mint: Mint | undefined,
  ): Promise<{ accountRent: Lamports; recordRent: Lamports }> {
    const { orders, rent } = this.parts;
    const recordBytes = order.action === "buy" ? venueById(order.venue)?.traderRecordBytes : undefined;
    const opensRecord = recordBytes !== undefined && !(await orders.hasBoughtOn(order));
    return {
      accountRent: mint ? await rent.of(holdingBytes(mint)) : NO_LAMPORTS,
      recordRent: opensRecord ? await rent.of(recordBytes) : NO_LAMPORTS,
    };
  }

  /** Tries until the outcome is stored. A pending order keeps its tokens reserved, and a stop would wait for it. */
  private async settle(order: PendingOrder, book: () => Promise<void>): Promise<void> {
    const { outbox, clock, log } = this.parts;
    while (this.running && outbox.isPending(order)) {
      await attempt(log, "settle a paper order", this.turns.run(order.wallet_id, book));
      if (outbox.isPending(order)) await sleep(clock, RETRY_MS);
    }
  }
}
