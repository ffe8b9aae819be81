import type { Address } from "../../protocol/address";
import type { Clock } from "../../protocol/clock";
import { lamports, larger, rawTokens, smaller, sum } from "../../protocol/money";
import { TOKEN_PROGRAMS } from "../../protocol/programs";
import { associatedAccount } from "../chain/addresses";
import type { Rpc } from "../chain/rpc";
import { statusesOf } from "../chain/statuses";
import { readTokenAccount } from "../chain/tokens";
import { isoTime } from "../store/database";
import type { Balances } from "../wallets/balances";
import type { Wallets } from "../wallets/wallets";
import type { Books } from "./books";
import { balanceOf, type Fill } from "./ledger";
import { isSwap, type PendingOrder } from "./order-store";
import type { Outbox } from "./outbox";
import { feeOnlyFill } from "./read-fill";
import { readSigned } from "./signed-order";

export interface BalanceParts {
  outbox: Outbox;
  books: Books;
  wallets: Wallets;
  balances: Balances;
  rpc: Rpc;
  clock: Clock;
}

/** A wallet and its account for one mint, as of one slot. */
export interface BalanceReading {
  slot: number;
  lamports: bigint;
  /** The addresses that the token account could have. */
  holdings: Address[];
  holdingRent: bigint;
  /** The tokens beyond those that are booked, or when negative, short of them. */
  unbooked: bigint;
}

const NOT_GIVEN = "The Solana node could not give this transaction, so";
const FROM_BALANCES = `${NOT_GIVEN} its amounts are worked out from the wallet's balances.`;
const AT_LEAST = `${NOT_GIVEN} the least that the sale allowed is booked. It may have paid more.`;

const amountOf = (order: PendingOrder, name: "amount_in" | "min_out" | "expected_out"): bigint =>
  BigInt(order[name] ?? 0);
const totalOf = (orders: PendingOrder[], name: Parameters<typeof amountOf>[1]): bigint =>
  sum(orders.map((order) => amountOf(order, name)));

/** Works out what an order did when the node cannot give its transaction: from its own bytes, and from balances. */
export class BalanceFills {
  /** Kept only while an order is its wallet's only one, since the change in SOL is then its own. */
  private readonly before = new WeakMap<PendingOrder, { lamports: bigint; hadAccount: boolean }>();

  constructor(private readonly parts: BalanceParts) {}

  noteSent(walletId: string): void {
    const { outbox, wallets, balances } = this.parts;
    const [wallet, orders] = [wallets.get(walletId), outbox.pendingOf(walletId)];
    for (const order of orders) {
      const held = orders.length === 1 && wallet ? balances.of(wallet) : undefined;
      if (typeof held?.lamports !== "bigint") this.before.delete(order);
      else this.before.set(order, { lamports: held.lamports, hadAccount: Boolean(held.holding(order.mint)?.program) });
    }
  }

  async read(order: PendingOrder): Promise<BalanceReading> {
    const { rpc, books } = this.parts;
    const { payer } = readSigned(order);
    const holdings = TOKEN_PROGRAMS.map((program) => associatedAccount(payer, order.mint, program));
    const { slot, value } = await rpc.accounts([payer, ...holdings]);
    const [wallet, ...accounts] = value;
    const held = sum(accounts.map((account) => readTokenAccount(account)?.amount ?? 0n));
    return {
      slot,
      holdings,
      lamports: wallet?.lamports ?? 0n,
      holdingRent: sum(accounts.map((account) => account?.lamports ?? 0n)),
      unbooked: held - balanceOf(books.get(order.wallet_id, order.mint).position),
    };
  }

  /** Whether the tokens have moved as the order would have moved them. */
  shows(order: PendingOrder, { unbooked }: BalanceReading): boolean {
    if (order.action === "sell") return -unbooked >= amountOf(order, "amount_in");
    return order.action === "buy" && unbooked >= larger(1n, amountOf(order, "min_out"));
  }

  /** `note` tells the user how far the figures can be trusted. */
  async fillOf(
    order: PendingOrder,
    slot: number,
    reading: BalanceReading,
  ): Promise<{ fill: Fill; note: string | null }> {
    const { networkFee } = readSigned(order);
    const base = feeOnlyFill(order, slot, networkFee, isoTime(this.parts.clock.now()));
    const before = this.before.get(order);
    const payments = BigInt(order.tip_lamports) + BigInt(order.platform_fee_lamports);
    // What the wallet gained apart from the costs that we know, if that can be told.
    const gain = before && reading.lamports - before.lamports + networkFee + payments;
    const amountIn = amountOf(order, "amount_in");
    if (!isSwap(order))
      return { fill: { ...base, rent: lamports(order.action === "close" ? -(gain ?? 0n) : 0n) }, note: null };

    if (order.action === "sell") {
      const least = amountOf(order, "min_out");
      // Outside these bounds, SOL came or went some other way meanwhile.
      const known = gain !== undefined && gain >= least && gain <= 2n * amountOf(order, "expected_out");
      const sold = { tokens: rawTokens(amountIn), swap: lamports(known ? gain : least), otherCost: lamports(payments) };
      return { fill: { ...base, kind: "sell", ...sold }, note: known ? FROM_BALANCES : AT_LEAST };
    }
    const rent = before?.hadAccount === false ? reading.holdingRent : 0n;
    const spent = gain === undefined ? amountIn : -gain - rent;
    // A buy that completes a curve spends less than its amount. The first on a venue also pays for its accounts there.
    const plausible = spent > 0n && spent <= BigInt(order.reserved_lamports);
    const swap = plausible ? smaller(spent, amountIn) : amountIn;
    const bought = {
      tokens: rawTokens(await this.tokensOf(order, reading)),
      swap: lamports(swap),
      otherCost: lamports(payments + (plausible ? spent - swap : 0n)),
      rent: lamports(rent),
    };
    return { fill: { ...base, kind: "buy", ...bought }, note: FROM_BALANCES };
  }

  /** Buys that landed side by side share the new tokens as they were quoted, which leaves their average cost exact. */
  private async tokensOf(buy: PendingOrder, { slot, unbooked }: BalanceReading): Promise<bigint> {
    const { outbox, rpc } = this.parts;
    const others = outbox.pendingOf(buy.wallet_id, buy.mint).filter((other) => other !== buy && isSwap(other));
    const [own, ...statuses] = await statusesOf(
      rpc,
      [buy, ...others].map(({ signature }) => signature),
    );
    const allBuys = [buy, ...others.filter(({ action }) => action === "buy")];
    const landed = others.filter((other, index) => {
      const status = statuses[index]?.value;
      if (status) return status.err === null && status.slot <= slot;
      // The node has forgotten this buy, and so perhaps the others.
      return !own?.value && other.action === "buy" && unbooked >= totalOf(allBuys, "min_out");
    });
    const gained =
      unbooked +
      totalOf(
        landed.filter(({ action }) => action === "sell"),
        "amount_in",
      );
    const quoted = totalOf([buy, ...landed.filter(({ action }) => action === "buy")], "expected_out");
    return larger(amountOf(buy, "min_out"), (gained * amountOf(buy, "expected_out")) / larger(1n, quoted));
  }
}
