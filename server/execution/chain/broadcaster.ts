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
  /** How long after its key press or trigger a buy is still the trade that was meant. */
  buyStaleMs: number;
  clock: Clock;
  log: Log;
}

/** Gets an order's stored bytes to the chain. A failure to send says nothing: they may have arrived all the same. */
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
    const isAlive = (): boolean => outbox.isPending(order) && (blockhashes.height ?? 0) <= last_valid_height;
    if (!first && !isAlive()) return;
    if (this.unprotected.has(order)) return this.sendToNodes(order, isAlive);
    if (route === "bundle") return this.sendBundle(order, first, isAlive);
    if (route === "jito") {
      const onAnswer = (refusal?: unknown): void => this.noteAnswerToSale(order, refusal, isAlive);
      return jito.enqueue({ wire, bundleOnly: false, first, stillWanted: isAlive, onAnswer });
    }
    const throughJito = route === "jitoFirst" && first ? jito.sendNow(wire, false) : null;
    if (throughJito)
      return void throughJito.catch((refusal: unknown) => this.noteAnswerToSale(order, refusal, isAlive));
    if (route === "sender") void sender?.send(wire, first);
    this.sendToNodes(order, isAlive);
  }

  /** A bundle that would fail does not land. Sent again and again, it would land whenever the price came back to it. */
  private sendBundle(order: PendingOrder, first: boolean, isAlive: () => boolean): void {
    const { jito, halts, serviceHealth, buyStaleMs, clock } = this.parts;
    if (first) {
      const waitedMs = Math.max(0, Date.parse(order.created_at) - Date.parse(order.received_at));
      this.staleAt.set(order, clock.monotonic() + buyStaleMs - waitedMs);
    }
    const isAllowed = (): boolean => isAlive() && !halts.of(order.user_id);
    const isFresh = (): boolean => isAllowed() && clock.monotonic() < (this.staleAt.get(order) ?? -Infinity);
    const onAnswer = (refusal?: unknown): void => {
      if (refusal && serviceHealth.jito.state === "down" && isFresh()) this.giveUpProtection(order, isAlive);
    };
    jito.enqueue({ wire: order.wire, bundleOnly: true, first, stillWanted: first ? isAllowed : isFresh, onAnswer });
  }

  private noteAnswerToSale(order: PendingOrder, refusal: unknown, isAlive: () => boolean): void {
    if (!refusal) return void this.takenByJito.add(order);
    // Jito may refuse a repeat only because it has the transaction already.
    const isRepeat = this.takenByJito.has(order) && refusal instanceof Refusal && refusal.code === "chain.unavailable";
    if (isRepeat || !isAlive()) return;
    this.parts.serviceHealth.jito.noteDown();
    this.giveUpProtection(order, isAlive);
  }

  private giveUpProtection(order: PendingOrder, isAlive: () => boolean): void {
    if (this.unprotected.has(order)) return;
    this.unprotected.add(order);
    this.sendToNodes(order, isAlive);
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
