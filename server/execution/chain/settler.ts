import pLimit from "p-limit";
import { sleep } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import type { Blockhashes } from "../../chain/blockhashes";
import type { ChainTransaction } from "../../chain/encoding/transaction";
import { balanceOf } from "../../positions/ledger";
import { isoTime } from "../../store/database";
import { explainFault } from "../../venues/faults";
import { isSwap, type PendingOrder } from "../order-store";
import { BalanceFills, type BalanceParts, type BalanceReading } from "./balance-fills";
import type { Finding, Landed, OldFinding } from "./missing-orders";
import { feeOnlyFill, readFill } from "./read-fill";
import { isRefusedForGood, ReplyDeadlines, WAIT_MS } from "./reply-deadlines";
import { readSigned } from "./signed-order";

export interface SettlerParts extends BalanceParts {
  blockhashes: Blockhashes;
}

const MOST_FETCHES_AT_ONCE = 16;
/** A block's fills are then booked one by one, and a new order never waits for them all. */
const FETCHES_APART_MS = 5;
const EXPIRED = "The transaction did not reach the chain in time. Nothing was spent.";
const BUNDLE_EXPIRED = "The buy did not land. A protected buy that misses its price never does. Nothing was spent.";
const NO_TRACE =
  "The Solana node has no history of this order, and the balance shows that it did not fill. It may have cost a network fee.";

/** Books what became of an order. Each method may also leave it pending, to be called again. */
export class Settler {
  readonly balanceFills: BalanceFills;
  private readonly fetches = pLimit(MOST_FETCHES_AT_ONCE);
  private nextFetchAt = -Infinity;
  private readonly forTransaction: ReplyDeadlines;
  private readonly forHistory: ReplyDeadlines;

  constructor(
    private readonly parts: SettlerParts,
    findingOf: (order: PendingOrder) => Finding | undefined,
  ) {
    this.balanceFills = new BalanceFills(parts, findingOf);
    this.forTransaction = new ReplyDeadlines(parts.clock);
    this.forHistory = new ReplyDeadlines(parts.clock);
  }

  async settle(order: PendingOrder, finding: Finding): Promise<void> {
    if (finding.kind === "expired") return this.expire(order);
    if (finding.kind === "old") return this.settleOld(order, finding);
    if (finding.kind !== "landed") return;
    return finding.status.err === null ? this.fill(order, finding.status) : this.fail(order, finding.status);
  }

  /** A stop may be waiting to retry, so the transaction is fetched only if its logs are needed to name the cause. */
  private async fail(order: PendingOrder, { err: fault, slot }: Landed): Promise<void> {
    const { outbox, clock } = this.parts;
    const { networkFee, programs } = readSigned(order);
    const fromStatus = explainFault({
      fault,
      logs: [],
      instructions: programs.map((program) => ({ program, depth: 1 })),
    });
    const transaction = fromStatus.code === "order.priceMoved" ? null : await this.fetch(order).catch(() => null);
    const cause = transaction?.fault ? explainFault(transaction) : fromStatus;
    await outbox.settle(
      order,
      { status: "failed", ...cause },
      feeOnlyFill(order, slot, networkFee, isoTime(clock.now())),
    );
  }

  private async fill(order: PendingOrder, { slot }: Landed): Promise<void> {
    const { outbox, clock } = this.parts;
    let waitMs = WAIT_MS.usual;
    const transaction = await this.fetch(order).catch((error: unknown) => {
      if (isRefusedForGood(error)) waitMs = WAIT_MS.refused;
      else if (this.sellsOut(order)) waitMs = WAIT_MS.unhurried;
      return null;
    });
    const payer = transaction?.lamports.entries().next().value;
    if (transaction && payer) {
      const [address, { after }] = payer;
      const fill = readFill(order, address, transaction, isoTime(clock.now()));
      // Some nodes leave out the token balances, and the swap then seems to have moved nothing. Do not book that.
      if (!isSwap(order) || fill.tokens > 0n) {
        this.noteSol(order, after, transaction.slot);
        return outbox.settle(order, { status: "filled", error: null, code: null }, fill);
      }
    }
    if (!this.forTransaction.runsOut(order, waitMs)) return;
    const reading = await this.balanceFills.read(order, slot);
    if (reading) await this.fillFromBalances(order, slot, reading);
  }

  private sellsOut({ action, amount_in, wallet_id, mint }: PendingOrder): boolean {
    const { positionStore, outbox } = this.parts;
    const isAll = BigInt(amount_in ?? 0) === balanceOf(positionStore.get(wallet_id, mint).position);
    return action === "sell" && isAll && outbox.pendingOf(wallet_id, mint).length === 1;
  }

  private async settleOld(order: PendingOrder, { history, finalBySlot }: OldFinding): Promise<void> {
    // Balances cannot show whether a withdrawal landed. It stays pending, so that the user does not send it twice.
    if (order.action === "transfer") return;
    if (!this.forHistory.runsOut(order, history === "failed" ? WAIT_MS.usual : WAIT_MS.refused)) return;
    const reading = await this.balanceFills.read(order, finalBySlot);
    if (reading?.landed.includes(order)) await this.fillFromBalances(order, reading.slot, reading);
    else if (reading) await this.expire(order, NO_TRACE);
  }

  private async fillFromBalances(order: PendingOrder, slot: number, reading: BalanceReading): Promise<void> {
    const { fill, note } = this.balanceFills.fillOf(order, slot, reading);
    this.noteSol(order, reading.lamports, reading.slot);
    await this.parts.outbox.settle(order, { status: "filled", error: note, code: null }, fill);
  }

  private expire(order: PendingOrder, error = order.route === "bundle" ? BUNDLE_EXPIRED : EXPIRED): Promise<void> {
    if (order.action === "sell") this.parts.blockhashes.noteExpiry();
    return this.parts.outbox.settle(order, { status: "expired", error, code: "order.expired" });
  }

  /** The balance must fall before the reservation is released, or the same SOL could be spent twice. */
  private noteSol({ wallet_id }: PendingOrder, amount: bigint, slot: number): void {
    const wallet = this.parts.wallets.get(wallet_id);
    if (wallet) this.parts.balances.of(wallet).noteSolAfterTransaction(amount, slot);
  }

  /** From the first node that has it. Rejects only if every node does. */
  private fetch({ signature }: PendingOrder): Promise<ChainTransaction | null> {
    const { rpc, clock } = this.parts;
    const nodes = rpc.eachNode();
    return this.fetches(async () => {
      const now = clock.monotonic();
      const waitMs = Math.max(0, this.nextFetchAt - now);
      this.nextFetchAt = now + waitMs + FETCHES_APART_MS;
      if (waitMs > 0) await sleep(clock, waitMs);
      let transaction = await rpc.transaction(signature);
      for (const node of nodes.length > 1 ? nodes : [])
        transaction ??= await node.transaction(signature).catch(() => null);
      if (transaction && transaction.signature !== signature)
        throw new Refusal("chain.unavailable", "The Solana node gave another transaction than was asked for.");
      return transaction;
    });
  }
}
