import type { Chain } from "../../practice/chain/chain";
import { FastSender } from "../../practice/rpc/sender";
import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { lamports } from "../../protocol/solana/money";
import { HELIUS_TIP_ACCOUNTS } from "../../protocol/solana/programs";
import type { SenderTransport } from "../../server/chain/senders/sender";

/** The practice net's fast sender, with no network between. */
export class InProcessSender implements SenderTransport {
  tipAccounts = HELIUS_TIP_ACCOUNTS;
  tip = lamports(1_000_000n);
  sent: string[] = [];
  pings = 0;
  trouble: "unreachable" | "refusing" | null = null;
  private sender?: FastSender;

  serve(chain: Chain, clock: Clock) {
    this.sender = new FastSender(chain, clock);
    return this;
  }

  async send(wire: string) {
    if (this.trouble) throw new Refusal("service.unavailable", `The fast sender is ${this.trouble}.`);
    this.sender!.send([wire, { encoding: "base64", skipPreflight: true, maxRetries: 0 }]);
    this.sent.push(wire);
  }

  async ping() {
    this.pings++;
    if (this.trouble === "unreachable") throw new Refusal("service.unavailable", "The fast sender is unreachable.");
  }
}
