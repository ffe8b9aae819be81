import type { Chain } from "../../practice/chain/chain";
import { BlockEngine, TIP_FLOOR } from "../../practice/rpc/jito";
import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import type { JitoTransport } from "../../server/chain/senders/jito";

/** The practice net's block engine, with no network between. */
export class InProcessJito implements JitoTransport {
  requests: { wire: string; bundleOnly: boolean; admitted: boolean }[] = [];
  down = false;
  tips: unknown = TIP_FLOOR;
  private engine: BlockEngine;

  constructor(chain: Chain, clock: Clock) {
    this.engine = new BlockEngine(chain, clock);
  }

  async send(wire: string, bundleOnly: boolean) {
    const admitted = this.engine.admit();
    this.requests.push({ wire, bundleOnly, admitted });
    if (this.down || !admitted) throw new Refusal("chain.unavailable", "Jito refused the transaction.");
    this.engine.send([wire, { encoding: "base64" }], bundleOnly);
  }

  async tipFloor() {
    return this.tips;
  }
}
