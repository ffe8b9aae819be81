import type { Blockhashes } from "../chain/blockhashes";
import type { Jito } from "../chain/jito";
import type { Rpc } from "../chain/rpc";
import { attempt, type Log } from "../log";
import type { Basics } from "../services";
import type { PendingOrder } from "./order-store";

interface Parts extends Pick<Basics, "contacts" | "notices"> {
  rpc: Rpc;
  jito: Jito;
  blockhashes: Blockhashes;
  log: Log;
}

/** Gets an order's stored bytes to the chain. A failure to send says nothing: they may have arrived all the same. */
export class Courier {
  private readonly warned = new WeakSet<PendingOrder>();

  constructor(private readonly parts: Parts) {}

  deliver(order: PendingOrder, first: boolean, isPending: () => boolean): void {
    const { rpc, jito, blockhashes, contacts, log } = this.parts;
    const { wire, route, last_valid_height } = order;
    const stillWanted = (): boolean => isPending() && (blockhashes.height ?? 0) <= last_valid_height;
    if (route === "jito" || route === "bundle") {
      jito.enqueue({ wire, bundleOnly: route === "bundle", first, stillWanted });
      // Sending it anywhere else forfeits its protection, so Jito always gets the first try.
      if (first || contacts.jito.state !== "down" || !stillWanted()) return;
      this.warnUnprotected(order);
    }
    if (!first && !stillWanted()) return;
    const throughJito = route === "jitoFirst" && first ? jito.sendNow(wire, false) : null;
    void attempt(log, "send a transaction", throughJito?.catch(() => rpc.send(wire)) ?? rpc.send(wire));
  }

  private warnUnprotected(order: PendingOrder): void {
    if (this.warned.has(order)) return;
    this.warned.add(order);
    this.parts.notices.emit({
      userId: order.user_id,
      id: `unprotected:${order.signature}`,
      kind: "warning",
      title: "Sent without MEV protection",
      body: "Jito cannot be reached, so the order went to the Solana nodes. Its slippage limit still holds.",
      mint: order.mint,
    });
  }
}
