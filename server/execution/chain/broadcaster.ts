import type { Clock } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import type { Halts } from "../../accounts/halts";
import type { Basics } from "../../base/basics";
import { attempt, type Log } from "../../base/log";
import type { Blockhashes } from "../../chain/blockhashes";
import type { Rpc } from "../../chain/rpc";
import type { Jito } from "../../chain/senders/jito";
import type { Sender } from "../../chain/senders/sender";
import type { PendingOrder } from "../order-store";
import type { Outbox } from "../outbox";

interface Parts extends Pick<Basics, "serviceHealth" | "notices"> {
  outbox: Pick<Outbox, "isPending">;
  rpc: Rpc;
  jito: Jito;
  sender?: Sender;
  blockhashes: Blockhashes;
  halts: Halts;
  /** How long after its key press or trigger a protected buy may still be sent again. */
  buyStaleMs: number;
  clock: Clock;
  log: Log;
}

/** Gets an order's stored bytes to the chain. A failed send does not end the order: they may have arrived anyway. */
export class Broadcaster {
  /** A bundle from before a restart has no entry, and counts as stale. */
  private readonly staleAt = new WeakMap<PendingOrder, number>();
  private readonly takenByJito = new WeakSet<PendingOrder>();
  private readonly unprotected = new WeakSet<PendingOrder>();

  constructor(private readonly parts: Parts) {}

  /** The same bytes can land only once, so sending them again is always safe. */
  send(order: PendingOrder, first = false): void {
    const { outbox, jito, sender, blockhashes } = this.parts;
    const { wire, route, last_valid_height } = order;
    const canLand = (): boolean => outbox.isPending(order) && (blockhashes.height ?? 0) <= last_valid_height;
    if (!first && !canLand()) return;
    if (this.unprotected.has(order)) return this.sendToNodes(order, canLand);
    if (route === "bundle") return this.sendBundle(order, first, canLand);
    if (route === "jito") {
      const onAnswer = (refusal?: unknown): void => this.noteAnswerToSale(order, refusal, canLand);
      return jito.enqueue({ wire, bundleOnly: false, first, stillWanted: canLand, onAnswer });
    }
    const throughJito = route === "jitoFirst" && first ? jito.sendNow(wire, false) : null;
    if (throughJito)
      return void throughJito.catch((refusal: unknown) => this.noteAnswerToSale(order, refusal, canLand));
    if (route === "sender") void sender?.send(wire, first);
    this.sendToNodes(order, canLand);
  }

  /** A bundle that misses its price does not land. Repeats stop once it is stale, or it could fill much later. */
  private sendBundle(order: PendingOrder, first: boolean, canLand: () => boolean): void {
    const { jito, halts, serviceHealth, buyStaleMs, clock } = this.parts;
    if (first) {
      const waitedMs = Math.max(0, Date.parse(order.created_at) - Date.parse(order.received_at));
      this.staleAt.set(order, clock.monotonic() + buyStaleMs - waitedMs);
    }
    const isAllowed = (): boolean => canLand() && !halts.of(order.user_id);
    const isFresh = (): boolean => isAllowed() && clock.monotonic() < (this.staleAt.get(order) ?? -Infinity);
    const onAnswer = (refusal?: unknown): void => {
      if (refusal && serviceHealth.jito.state === "down" && isFresh()) this.giveUpProtection(order, canLand);
    };
    jito.enqueue({ wire: order.wire, bundleOnly: true, first, stillWanted: first ? isAllowed : isFresh, onAnswer });
  }

  private noteAnswerToSale(order: PendingOrder, refusal: unknown, canLand: () => boolean): void {
    if (!refusal) return void this.takenByJito.add(order);
    // Jito may refuse a repeat only because it has the transaction already.
    const isRepeat = this.takenByJito.has(order) && refusal instanceof Refusal && refusal.code === "chain.unavailable";
    if (isRepeat || !canLand()) return;
    this.parts.serviceHealth.jito.noteDown();
    this.giveUpProtection(order, canLand);
  }

  private giveUpProtection(order: PendingOrder, canLand: () => boolean): void {
    if (this.unprotected.has(order)) return;
    this.unprotected.add(order);
    this.sendToNodes(order, canLand);
    this.parts.notices.emit({
      userId: order.user_id,
      id: `unprotected:${order.signature}`,
      kind: "warning",
      title: "Sent without MEV protection",
      body: "Jito did not take the order, so it went to the Solana nodes. Its slippage limit still holds.",
      mint: order.mint,
    });
  }

  /** Where the node's plan makes sends queue, sales go first. */
  private sendToNodes({ wire, action }: PendingOrder, stillWanted: () => boolean): void {
    const kind = action === "sell" ? "sale" : action === "buy" ? "buy" : "other";
    void attempt(this.parts.log, "send a transaction", this.parts.rpc.send(wire, { kind, stillWanted }));
  }
}
