import type { Clock } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import type { Blockhash, Blockhashes } from "../../chain/blockhashes";
import { base58At } from "../../chain/encoding/base58";
import { type Template, type Terms, toWire } from "../../chain/encoding/template";
import { isoTime } from "../../store/database";
import type { Balances, BalanceView } from "../../wallets/balances";
import type { Vault } from "../../wallets/vault";
import type { TradingWallet } from "../../wallets/wallets";
import type { Execution, Lifetime, Submit } from "../execution";
import { completed, type OrderDraft } from "../order-draft";
import type { PendingOrder, StoredOrder } from "../order-store";
import type { Outbox } from "../outbox";
import type { Broadcaster } from "./broadcaster";

interface UnsignedTransaction extends Omit<Terms, "blockhash"> {
  wallet: TradingWallet;
  template: Template;
  blockhash: Blockhash;
}

interface Parts {
  outbox: Outbox;
  vault: Vault;
  balances: Balances;
  blockhashes: Blockhashes;
  broadcaster: Broadcaster;
  clock: Clock;
  /** Resolves once the requests made so far are written. Listeners hear of an order only then, so none delays it. */
  requestsSent?: () => Promise<void>;
}

const UNIT_LIMIT_VARIANTS = 1_000;

/** Signs every transaction, stores it, and only then sends it. `Confirmer` reports the outcomes. */
export class ChainExecution implements Execution {
  private variant = 0;

  constructor(private readonly parts: Parts) {}

  balancesOf(wallet: TradingWallet): BalanceView {
    return this.parts.balances.of(wallet);
  }

  warmUp(wallet: TradingWallet): void {
    this.parts.vault.prepare(wallet);
  }

  async ready(_wallet: TradingWallet, lifetime: Lifetime): Promise<Submit> {
    const { blockhashes } = this.parts;
    const blockhash = await (lifetime === "short" ? blockhashes.shortLived() : blockhashes.fresh());
    return ({ draft, wallet, swap, terms }) =>
      this.signAndSend(draft, {
        wallet,
        blockhash,
        template: swap.template,
        unitLimit: swap.computeUnits,
        priorityFee: terms.priorityFee,
        amounts: terms,
      });
  }

  /** A protected sale may be stuck at Jito, so it gives up its protection and goes to the nodes. */
  hurrySales(wallet: TradingWallet, mint: Address): void {
    const { outbox, broadcaster } = this.parts;
    for (const order of outbox.pendingOf(wallet.id, mint)) {
      if (order.route !== "jito") continue;
      order.route = "rpc";
      broadcaster.send(order, true);
    }
  }

  /** Sends SOL or closes a token account. Call it under the wallet's lock. */
  sendNonSwap(
    draft: OrderDraft & { action: "transfer" | "close" },
    transaction: UnsignedTransaction,
  ): Promise<StoredOrder> {
    return this.signAndSend(draft, transaction);
  }

  private async signAndSend(
    draft: OrderDraft,
    { wallet, template, blockhash, unitLimit, priorityFee, amounts }: UnsignedTransaction,
  ): Promise<StoredOrder> {
    const { outbox, vault, broadcaster, clock, requestsSent } = this.parts;
    for (let tries = 0; tries < UNIT_LIMIT_VARIANTS; tries++) {
      // Two equal orders in one slot would be one transaction, so each gets its own compute limit.
      const varied = unitLimit + (this.variant++ % UNIT_LIMIT_VARIANTS);
      const message = template.fill({ blockhash: blockhash.bytes, unitLimit: varied, priorityFee, amounts });
      const signature = vault.sign(wallet, message);
      const order: PendingOrder = Object.assign(completed(draft, "pending", isoTime(clock.now())), {
        wallet_id: wallet.id,
        signature: base58At(new DataView(signature.buffer), signature.byteOffset, 64),
        wire: toWire(signature, message).toString("base64"),
        last_valid_height: blockhash.lastValidHeight,
      });
      const stored = await outbox.add(order, () => {
        broadcaster.send(order, true);
        return requestsSent?.();
      });
      if (stored) return stored;
    }
    throw new Refusal("request.tooMany", "Too many equal orders were placed at once.");
  }
}
