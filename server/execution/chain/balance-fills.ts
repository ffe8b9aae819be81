import type { Clock } from "../../../protocol/base/clock";
import { lamports, larger, rawTokens, smaller, sum } from "../../../protocol/solana/money";
import { TOKEN_PROGRAMS } from "../../../protocol/solana/programs";
import { associatedAccount } from "../../chain/encoding/addresses";
import { senseless } from "../../chain/nodes/node-error";
import type { Rpc } from "../../chain/rpc";
import { statusesOf } from "../../chain/statuses";
import type { AccountWatcher } from "../../chain/subscriptions/account-watcher";
import { readTokenAccount } from "../../chain/tokens";
import type { Prices } from "../../market/prices/prices";
import { balanceOf, type Fill } from "../../positions/ledger";
import type { PositionStore } from "../../positions/position-store";
import { isoTime } from "../../store/database";
import type { Balances } from "../../wallets/balances";
import type { Wallets } from "../../wallets/wallets";
import { isSwap, type PendingOrder } from "../order-store";
import type { Outbox } from "../outbox";
import { amountOf, likeliestLanded, tokensBought, totalOf } from "./likely-orders";
import type { Finding } from "./missing-orders";
import { feeOnlyFill } from "./read-fill";
import { readSigned } from "./signed-order";

export interface BalanceParts {
  outbox: Outbox;
  positionStore: PositionStore;
  wallets: Wallets;
  balances: Balances;
  prices: Prices;
  watcher: AccountWatcher;
  rpc: Rpc;
  clock: Clock;
}

/** A wallet and its account for one mint, as of one slot. */
export interface BalanceReading {
  slot: number;
  lamports: bigint;
  holdingRent: bigint;
  /** The tokens on the chain, less those in the position. It is negative after a sale. */
  unbooked: bigint;
  /** The pending swaps that moved them. */
  landed: PendingOrder[];
}

const NOT_GIVEN = "The Solana node could not give this transaction, so";
const FROM_BALANCES = `${NOT_GIVEN} its amounts are worked out from the wallet's balances.`;
const AT_LEAST = `${NOT_GIVEN} the least that the sale allowed is booked. It may have paid more.`;

/** Buys that landed together split the new tokens in proportion to their quotes. Their average cost is still exact. */
function tokensOf(buy: PendingOrder, { unbooked, landed }: BalanceReading): bigint {
  const quoted = larger(1n, totalOf(landed, "buy", "expected_out"));
  return larger(amountOf(buy, "min_out"), (tokensBought(landed, unbooked) * amountOf(buy, "expected_out")) / quoted);
}

/** Works out what an order did when the node cannot give its transaction: from its own bytes, and from balances. */
export class BalanceFills {
  /** The wallet before each order. Kept only while no other order is pending, so the change in SOL is this one's. */
  private readonly before = new WeakMap<PendingOrder, { lamports: bigint; hadAccount: boolean }>();

  constructor(
    private readonly parts: BalanceParts,
    private readonly findingOf: (order: PendingOrder) => Finding | undefined,
  ) {}

  noteSent(walletId: string): void {
    const { outbox, wallets, balances } = this.parts;
    const wallet = wallets.get(walletId);
    const orders = outbox.pendingOf(walletId);
    for (const order of orders) {
      const held = orders.length === 1 && wallet ? balances.of(wallet) : undefined;
      if (typeof held?.lamports !== "bigint") this.before.delete(order);
      else this.before.set(order, { lamports: held.lamports, hadAccount: Boolean(held.holding(order.mint)?.program) });
    }
  }

  /** Null if the node is not yet at `leastSlot`, or at the last trade that is booked. */
  async read(order: PendingOrder, leastSlot: number): Promise<BalanceReading | null> {
    const { rpc, positionStore } = this.parts;
    const { payer } = readSigned(order);
    const holdings = TOKEN_PROGRAMS.map((program) => associatedAccount(payer, order.mint, program));
    const { slot, value } = await rpc.accounts([order.mint, payer, ...holdings]);
    const [mint, wallet, ...accounts] = value;
    // The mint always exists. If it is missing, the reply is faulty, and must not be read as an empty wallet.
    if (!mint && isSwap(order)) throw senseless("getMultipleAccounts");
    const { position, lastTradeSlot } = positionStore.get(order.wallet_id, order.mint);
    if (slot < Math.max(leastSlot, lastTradeSlot)) return null;
    const unbooked = sum(accounts.map((account) => readTokenAccount(account)?.amount ?? 0n)) - balanceOf(position);
    return {
      slot,
      lamports: wallet?.lamports ?? 0n,
      holdingRent: sum(accounts.map((account) => account?.lamports ?? 0n)),
      unbooked,
      landed: await this.landedBy(slot, order, unbooked),
    };
  }

  /** `note` tells the user how far the figures can be trusted. */
  fillOf(order: PendingOrder, slot: number, reading: BalanceReading): { fill: Fill; note: string | null } {
    const { networkFee } = readSigned(order);
    const base = feeOnlyFill(order, slot, networkFee, isoTime(this.parts.clock.now()));
    const before = this.before.get(order);
    const payments = BigInt(order.tip_lamports) + BigInt(order.platform_fee_lamports);
    // The wallet's change in SOL with the known costs added back. Undefined if the earlier balance is unknown.
    const gain = before && reading.lamports - before.lamports + networkFee + payments;
    const amountIn = amountOf(order, "amount_in");
    if (!isSwap(order)) {
      // A restart loses the earlier balance, but a close returns all the rent that was paid in.
      const returned = gain ?? this.parts.positionStore.get(order.wallet_id, order.mint).deposit;
      return { fill: { ...base, rent: lamports(order.action === "close" ? -returned : 0n) }, note: null };
    }

    if (order.action === "sell") {
      const least = amountOf(order, "min_out");
      // Outside these bounds, SOL came or went some other way meanwhile.
      const known = gain !== undefined && gain >= least && gain <= 2n * amountOf(order, "expected_out");
      const sold = { tokens: rawTokens(amountIn), swap: lamports(known ? gain : least), otherCost: lamports(payments) };
      return { fill: { ...base, kind: "sell", ...sold }, note: known ? FROM_BALANCES : AT_LEAST };
    }
    const rent = before?.hadAccount === false ? reading.holdingRent : 0n;
    const spent = gain === undefined ? amountIn : -gain - rent;
    // The first buy on a venue also pays for its accounts there.
    const least = this.mayHaveEndedCurve(order, slot) ? 1n : amountIn;
    const plausible = spent >= least && spent <= BigInt(order.reserved_lamports);
    const swap = plausible ? smaller(spent, amountIn) : amountIn;
    const bought = {
      tokens: rawTokens(tokensOf(order, reading)),
      swap: lamports(swap),
      otherCost: lamports(payments + (plausible ? spent - swap : 0n)),
      rent: lamports(rent),
    };
    return { fill: { ...base, kind: "buy", ...bought }, note: FROM_BALANCES };
  }

  /** Only a buy that completes a curve spends less than its amount. If another seems to, SOL came in meanwhile. */
  private mayHaveEndedCurve({ mint, venue }: PendingOrder, slot: number): boolean {
    const { prices, watcher } = this.parts;
    const coin = prices.peek(mint);
    return coin?.status !== "live" || coin.pool?.venue !== venue || watcher.isBehind(coin.pool.address, slot);
  }

  /** Statuses are asked for after the balance, so that they cover every order that is in it. */
  private async landedBy(slot: number, { wallet_id, mint }: PendingOrder, unbooked: bigint): Promise<PendingOrder[]> {
    const { outbox, rpc } = this.parts;
    const swaps = outbox.pendingOf(wallet_id, mint).filter(isSwap);
    const statuses = await statusesOf(rpc, swaps.length > 1 ? swaps.map(({ signature }) => signature) : []);
    const [known, forgotten]: [PendingOrder[], PendingOrder[]] = [[], []];
    for (const [index, swap] of swaps.entries()) {
      const finding = this.findingOf(swap);
      const status = finding?.kind === "landed" ? finding.status : statuses[index]?.value;
      if (status?.err === null && status.slot <= slot) known.push(swap);
      else if (!status && finding?.kind === "old") forgotten.push(swap);
    }
    return likeliestLanded(known, forgotten, unbooked);
  }
}
