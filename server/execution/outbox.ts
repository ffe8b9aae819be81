import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { Signal } from "../../protocol/base/signal";
import type { Address } from "../../protocol/solana/address";
import { type Lamports, lamports, type RawTokens, rawTokens, sum } from "../../protocol/solana/money";
import { SerialQueues } from "../base/queues";
import type { Blockhash } from "../chain/blockhashes";
import { base58At } from "../chain/encoding/base58";
import { type Template, type Terms, toWire } from "../chain/encoding/template";
import type { Fill } from "../positions/ledger";
import type { BookedFill, PositionStore } from "../positions/position-store";
import { isoTime } from "../store/database";
import type { Vault } from "../wallets/vault";
import type { TradingWallet } from "../wallets/wallets";
import type { Broadcaster } from "./chain/broadcaster";
import { completed, type OrderDraft } from "./order-draft";
import type { OrderStore, PendingOrder, Settlement, StoredOrder } from "./order-store";

export interface Shipment extends Omit<Terms, "blockhash"> {
  wallet: TradingWallet;
  template: Template;
  blockhash: Blockhash;
}

interface Parts {
  store: OrderStore;
  positionStore: PositionStore;
  vault: Vault;
  broadcaster: Broadcaster;
  clock: Clock;
  /** Resolves once the requests made so far have left, so that news of an order cannot hold up its bytes. */
  requestsSent?: () => Promise<void>;
}

const UNIT_LIMIT_VARIANTS = 1_000;

/** The one way out for every transaction: signed, stored, and only then sent. */
export class Outbox {
  readonly updated = new Signal<StoredOrder>();
  private readonly turns = new SerialQueues();
  private readonly pendingByWallet = new Map<string, Set<PendingOrder>>();
  private variant = 0;

  constructor(private readonly parts: Parts) {}

  async load(): Promise<void> {
    for (const order of await this.parts.store.pending()) this.track(order);
  }

  /** Whatever checks a wallet's funds, or changes its books, waits for its turn. */
  inTurn<Result>(walletId: string, task: () => Promise<Result>): Promise<Result> {
    return this.turns.run(walletId, task);
  }

  idle(): Promise<void> {
    return this.turns.idle();
  }

  pending(): PendingOrder[] {
    return [...this.pendingByWallet.values()].flatMap((orders) => [...orders]);
  }

  pendingOf(walletId: string, mint?: Address): PendingOrder[] {
    return [...(this.pendingByWallet.get(walletId) ?? [])].filter((order) => mint === undefined || order.mint === mint);
  }

  reservedLamports(walletId: string): Lamports {
    return lamports(sum(this.pendingOf(walletId).map((order) => BigInt(order.reserved_lamports))));
  }

  reservedTokens(walletId: string, mint: Address): RawTokens {
    const sales = this.pendingOf(walletId, mint).filter(({ action }) => action === "sell");
    return rawTokens(sum(sales.map((order) => BigInt(order.amount_in ?? 0))));
  }

  /** Call it in the wallet's turn. A repeated id gets the original order, and the new bytes go nowhere. */
  async send(draft: OrderDraft, { wallet, template, blockhash, unitLimit, ...terms }: Shipment): Promise<StoredOrder> {
    const { store, vault, clock } = this.parts;
    for (let tries = 0; tries < UNIT_LIMIT_VARIANTS; tries++) {
      // Two equal orders in one slot would be one transaction, so each gets its own compute limit.
      const varied = unitLimit + (this.variant++ % UNIT_LIMIT_VARIANTS);
      const message = template.fill({ ...terms, blockhash: blockhash.bytes, unitLimit: varied });
      const signature = vault.sign(wallet, message);
      const order: PendingOrder = Object.assign(completed(draft, "pending", isoTime(clock.now())), {
        wallet_id: wallet.id,
        signature: base58At(new DataView(signature.buffer), signature.byteOffset, 64),
        wire: toWire(signature, message).toString("base64"),
        last_valid_height: blockhash.lastValidHeight,
      });
      if (await store.insert(order)) return this.launch(order);
      const original = await this.original(draft);
      if (original) return original;
    }
    throw new Refusal("request.tooMany", "Too many equal orders were placed at once.");
  }

  /** A refusal is stored too, so that a repeat of the order cannot be accepted later by surprise. */
  async refuse(draft: OrderDraft, { message, code }: Refusal): Promise<StoredOrder> {
    const now = isoTime(this.parts.clock.now());
    const order = { ...completed(draft, "refused", now), error: message, code, settled_at: now };
    // Storing refusals would use up the room that is kept for exits.
    if (code === "store.full" || !(await this.parts.store.insert(order))) return (await this.original(draft)) ?? order;
    this.updated.emit(order);
    return order;
  }

  /** The same bytes can land only once, so sending them again is always safe. */
  broadcast(order: PendingOrder, first = false): void {
    this.parts.broadcaster.deliver(order, first, () => this.pendingByWallet.get(order.wallet_id)?.has(order) ?? false);
  }

  /** A protected sale that is stuck at Jito holds tokens that an exit needs, so it gives up its protection. */
  hurrySales(walletId: string, mint: Address): void {
    for (const order of this.pendingOf(walletId, mint)) {
      if (order.route !== "jito") continue;
      order.route = "rpc";
      this.broadcast(order, true);
    }
  }

  settle(order: PendingOrder, outcome: Omit<Settlement, "settled_at">, fill?: Fill): Promise<void> {
    const { store, positionStore, clock } = this.parts;
    return this.inTurn(order.wallet_id, async () => {
      const settlement = { ...outcome, settled_at: isoTime(clock.now()) };
      const release = (): void => void this.pendingByWallet.get(order.wallet_id)?.delete(order);
      let booked: BookedFill | undefined;
      if (fill) {
        booked = await positionStore.append(order.wallet_id, order.mint, fill, {
          alongside: (db) => store.settle(order, settlement, db),
          onStored: release,
        });
      } else {
        await store.settle(order, settlement);
        release();
      }
      this.updated.emit({ ...order, ...settlement, fill: booked });
    });
  }

  private async launch(order: PendingOrder): Promise<PendingOrder> {
    this.track(order);
    this.broadcast(order, true);
    await this.parts.requestsSent?.();
    this.updated.emit(order);
    return order;
  }

  private track(order: PendingOrder): void {
    const orders = this.pendingByWallet.get(order.wallet_id) ?? new Set<PendingOrder>();
    this.pendingByWallet.set(order.wallet_id, orders.add(order));
  }

  private async original({ user_id, trade_id, fingerprint }: OrderDraft): Promise<StoredOrder | undefined> {
    const original = await this.parts.store.find(user_id, trade_id);
    if (original && original.fingerprint !== fingerprint) {
      throw new Refusal("order.conflict", "That tradeId already belongs to a different order.");
    }
    return original;
  }
}
