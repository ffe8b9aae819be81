import type { Cancel } from "../../protocol/base/clock";
import { type Address, shortAddress } from "../../protocol/solana/address";
import { solText } from "../../protocol/solana/money";
import type {
  Withdrawal,
  WithdrawalPreview,
  WithdrawalRequest,
  WithdrawalTerms,
} from "../../protocol/wallets/withdrawal";
import { type Caller, requireFreshSignIn } from "../accounts/caller";
import type { Basics } from "../base/basics";
import { canSign } from "../chain/encoding/addresses";
import type { Outbox } from "../execution/outbox";
import type { Database } from "../store/database";
import type { OrdersTable } from "../store/schema";
import type { TradingWallet } from "../wallets/wallets";
import type { Transfer, Transfers } from "./transfers";

interface Parts extends Pick<Basics, "clock" | "notices" | "changes"> {
  db: Database;
  outbox: Outbox;
  transfers: Transfers;
}

const ID_PREFIX = "withdrawal:";

/** The recipient comes first: the fingerprint is also the order's only record of it. */
const fingerprintOf = ({ to, wallet, amount }: Transfer): string => `${to} ${wallet.id} ${amount.toString()}`;

function toWithdrawal(order: OrdersTable): Withdrawal {
  return {
    withdrawalId: order.trade_id.slice(ID_PREFIX.length),
    walletId: order.wallet_id,
    to: order.fingerprint.split(" ")[0] ?? "",
    amountLamports: order.amount_in ?? "0",
    status: order.status,
    signature: order.signature,
    error: order.error,
    createdAt: order.created_at,
  };
}

function toTransfer(wallet: TradingWallet, { to, amountLamports }: WithdrawalTerms): Transfer {
  return { wallet, to, amount: amountLamports === "max" ? "max" : BigInt(amountLamports) };
}

/** Transfers to an address of the user's choice. */
export class Withdrawals {
  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    return this.parts.outbox.updated.listen((order) => {
      if (order.trade_id.startsWith(ID_PREFIX)) this.notify(order);
    });
  }

  /** Newest first. */
  async of(userId: string): Promise<Withdrawal[]> {
    const orders = await this.parts.db
      .selectFrom("orders")
      .selectAll()
      .where("user_id", "=", userId)
      .where("action", "=", "transfer")
      .where("trade_id", "like", `${ID_PREFIX}%`)
      .orderBy("created_at", "desc")
      .execute();
    return orders.map(toWithdrawal);
  }

  async preview(wallet: TradingWallet, terms: WithdrawalTerms): Promise<WithdrawalPreview> {
    const { amount, fee, remaining, kept } = await this.parts.transfers.quote(toTransfer(wallet, terms));
    return {
      to: terms.to,
      amountLamports: amount.toString(),
      feeLamports: fee.toString(),
      remainingLamports: remaining.toString(),
      keptLamports: kept.toString(),
      newAddress: await this.isNew(wallet.userId, terms.to),
      keyless: !canSign(terms.to),
    };
  }

  async send(caller: Caller, wallet: TradingWallet, request: WithdrawalRequest): Promise<Withdrawal> {
    const { transfers, clock } = this.parts;
    if (await this.isNew(caller.userId, request.to)) requireFreshSignIn(caller, clock);
    const transfer = toTransfer(wallet, request);
    return toWithdrawal(await transfers.send(ID_PREFIX + request.withdrawalId, fingerprintOf(transfer), transfer));
  }

  /** The user's own wallets count as new too, or a stolen session could import one and empty the rest into it. */
  private async isNew(userId: string, address: Address): Promise<boolean> {
    return !(await this.of(userId)).some(({ to }) => to === address);
  }

  private notify(order: OrdersTable): void {
    const { notices, changes } = this.parts;
    const { user_id: userId, trade_id: id } = order;
    const { status, amountLamports, to, error } = toWithdrawal(order);
    const what = `${solText(BigInt(amountLamports))} to ${shortAddress(to)}`;
    changes.emit({ userId, resource: "wallets" });
    if (status === "pending") return;
    notices.emit(
      status === "filled"
        ? { userId, id, kind: "fill", title: "Withdrawal confirmed", body: `Sent ${what}.` }
        : { userId, id, kind: "failure", title: "Withdrawal failed", body: `Could not send ${what}. ${error ?? ""}` },
    );
  }
}
