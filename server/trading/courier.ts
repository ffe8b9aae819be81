import type { Blockhashes } from "../chain/blockhashes";
import type { Jito } from "../chain/jito";
import type { Rpc } from "../chain/rpc";
import { attempt, type Log } from "../log";
import type { PendingOrder } from "./order-store";

interface Parts {
  rpc: Rpc;
  jito: Jito;
  blockhashes: Blockhashes;
  log: Log;
}

/** Gets an order's stored bytes to the chain. A failure to send says nothing: they may have arrived all the same. */
export class Courier {
  constructor(private readonly parts: Parts) {}

  deliver({ wire, route, last_valid_height }: PendingOrder, first: boolean, isPending: () => boolean): void {
    const { rpc, jito, blockhashes, log } = this.parts;
    const stillWanted = (): boolean => isPending() && (blockhashes.height ?? 0) <= last_valid_height;
    // Sending a protected order anywhere else would forfeit its protection.
    if (route === "jito" || route === "bundle")
      return jito.enqueue({ wire, bundleOnly: route === "bundle", first, stillWanted });
    if (!first && !stillWanted()) return;
    const throughJito = route === "jitoFirst" && first ? jito.sendNow(wire, false) : null;
    void attempt(log, "send a transaction", throughJito?.catch(() => rpc.send(wire)) ?? rpc.send(wire));
  }
}
