import { type Cancel, type Clock, repeat } from "../../protocol/clock";
import type { Blockhashes } from "../chain/blockhashes";
import type { Subscriptions } from "../chain/node-socket";
import type { Rent } from "../chain/rent";
import { COMMITMENT, type Rpc, type SignatureStatus } from "../chain/rpc";
import { attempt, type Log } from "../log";
import { isoTime } from "../store/database";
import type { Balances } from "../wallets/balances";
import type { Wallets } from "../wallets/wallets";
import { explainFault } from "./faults";
import type { PendingOrder } from "./order-store";
import type { Outbox } from "./outbox";
import { readFill } from "./read-fill";

interface Parts {
  outbox: Outbox;
  wallets: Wallets;
  balances: Balances;
  rpc: Rpc;
  subscriptions: Subscriptions;
  blockhashes: Blockhashes;
  rent: Rent;
  clock: Clock;
  log: Log;
}

const POLL_MS = 500;
const RESEND_MS = 1_500;
const EXPIRED = "The transaction did not reach the chain in time. Nothing was spent.";

const isConfirmed = (status: SignatureStatus | undefined): boolean =>
  status?.confirmationStatus === "confirmed" || status?.confirmationStatus === "finalized";

/** Follows each pending order until the chain proves what became of it. No time-out ever decides. */
export class Confirmer {
  private readonly followed = new Map<string, { sentAt: number; unsubscribe: Cancel }>();
  /** A search asks every node, and one may hang, so searches run beside the checks and never hold them up. */
  private readonly searching = new Set<string>();
  private checking: Promise<void> | undefined;

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { outbox, clock } = this.parts;
    // After a restart, nobody knows whether these were ever sent.
    for (const order of outbox.pending()) this.follow(order.signature, -Infinity);
    const stopListening = outbox.updated.listen(({ status, signature }) => {
      if (signature === null) return;
      if (status === "pending") return this.follow(signature, clock.now());
      this.followed.get(signature)?.unsubscribe();
      this.followed.delete(signature);
    });
    const stopResending = repeat(clock, POLL_MS, () => this.resend());
    const stopPolling = repeat(clock, POLL_MS, () => this.check());
    return () => [stopListening, stopResending, stopPolling].forEach((stop) => stop());
  }

  check(): Promise<void> {
    return (this.checking ??= attempt(this.parts.log, "check pending orders", this.checkAll()).finally(() => {
      this.checking = undefined;
    }));
  }

  private follow(signature: string, sentAt: number): void {
    const unsubscribe = this.parts.subscriptions.subscribe({
      method: "signatureSubscribe",
      params: [signature, { commitment: COMMITMENT }],
      onResult: () => void this.check(),
    });
    this.followed.set(signature, { sentAt, unsubscribe });
  }

  private resend(): void {
    const { outbox, clock } = this.parts;
    for (const order of outbox.pending()) {
      const followed = this.followed.get(order.signature);
      if (!followed || clock.now() - followed.sentAt < RESEND_MS) continue;
      followed.sentAt = clock.now();
      outbox.broadcast(order);
    }
  }

  private async checkAll(): Promise<void> {
    const { outbox, rpc, blockhashes, log } = this.parts;
    const orders = outbox.pending().filter(({ signature }) => !this.searching.has(signature));
    if (orders.length === 0) return;
    const heldBack = new Set<string>();
    const statuses = await rpc.recentStatuses(orders.map(({ signature }) => signature));
    const seen = orders.map((order, index) => ({ order, status: statuses[index] }));
    // Fills are booked in the chain's order, which average cost depends on.
    for (const { order, status } of seen.sort((a, b) => (a.status?.slot ?? 0) - (b.status?.slot ?? 0))) {
      const mayHaveExpired = !status && (blockhashes.height ?? Infinity) > order.last_valid_height;
      const book = `${order.wallet_id} ${order.mint}`;
      if (isConfirmed(status) && !heldBack.has(book)) {
        await attempt(log, "settle an order", this.settle(order));
        if (outbox.pendingOf(order.wallet_id).includes(order)) heldBack.add(book);
      } else if (mayHaveExpired) {
        this.searching.add(order.signature);
        void attempt(log, "search history for an order", this.searchHistory(order)).then(() =>
          this.searching.delete(order.signature),
        );
      }
    }
  }

  private async searchHistory(order: PendingOrder): Promise<void> {
    const { outbox, rpc, blockhashes } = this.parts;
    const ask = async (node: Rpc): Promise<{ node: Rpc; status: SignatureStatus; pastDeath: boolean }> => {
      const finalized = await node.finalized();
      const { slot, value: status } = await node.historicStatus(order.signature);
      // "Not found" counts only from a node that has itself seen the block at which the order died.
      return {
        node,
        status,
        pastDeath: finalized.blockHeight > order.last_valid_height && slot >= finalized.absoluteSlot,
      };
    };
    const answers = (await Promise.allSettled(rpc.eachNode().map(ask))).flatMap((answer) =>
      answer.status === "fulfilled" ? answer.value : [],
    );
    const witness = answers.find(({ status }) => isConfirmed(status));
    if (witness) return this.settle(order, witness.node);
    if (answers.some(({ status }) => status) || !answers.some(({ pastDeath }) => pastDeath)) return;
    if (order.action === "sell") blockhashes.noteExpiry();
    await outbox.settle(order, { status: "expired", error: EXPIRED, code: "order.expired" });
  }

  private async settle(order: PendingOrder, rpc = this.parts.rpc): Promise<void> {
    const { outbox, wallets, balances, rent, clock } = this.parts;
    const transaction = await rpc.transaction(order.signature);
    const payer = transaction?.lamports.entries().next().value;
    if (!transaction || !payer) return;
    const [address, { after }] = payer;
    const fill = await readFill(order, address, transaction, rent, isoTime(clock.now()));
    // The balance must fall before the reservation is released, or the same SOL could be spent twice.
    const wallet = wallets.get(order.wallet_id);
    if (wallet) balances.of(wallet).noteSolAfterTransaction(after, transaction.slot);
    const outcome =
      transaction.fault === null
        ? ({ status: "filled", error: null, code: null } as const)
        : ({ status: "failed", ...explainFault(transaction) } as const);
    await outbox.settle(order, outcome, fill);
  }
}
