import { Agent, request } from "undici";
import { type Cancel, type Clock, repeat } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import { type Lamports, NO_LAMPORTS } from "../../../protocol/solana/money";
import { attempt, type Log } from "../../base/log";
import type { ServiceStatus } from "../../base/service-health";

export interface SenderTerms {
  tipAccounts: readonly Address[];
  /** The least that it accepts, which is what each order pays. */
  tip: Lamports;
}

export interface SenderTransport extends SenderTerms {
  send(base64: string): Promise<void>;
  ping(): Promise<void>;
}

const TIMEOUT_MS = 5_000;
const PING_MS = 30_000;

/** A sender's address often holds a key, so no error repeats it, nor anything that the sender says. */
export function senderOverHttp(url: string, terms: SenderTerms): SenderTransport & { close(): Promise<void> } {
  const dispatcher = new Agent({ keepAliveTimeout: 2 * PING_MS });
  async function exchange(address: URL | string, body?: object): Promise<{ status: number; text: string }> {
    try {
      const reply = await request(address, {
        dispatcher,
        method: body ? "POST" : "GET",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      return { status: reply.statusCode, text: await reply.body.text() };
    } catch {
      throw new Refusal("service.unavailable", "The fast sender cannot be reached.");
    }
  }
  return {
    ...terms,
    async send(base64) {
      const params = [base64, { encoding: "base64", skipPreflight: true, maxRetries: 0 }];
      const { status, text } = await exchange(url, { jsonrpc: "2.0", id: 1, method: "sendTransaction", params });
      if (status === 429) throw new Refusal("request.tooMany", "The fast sender is limiting our requests.");
      // Senders differ in what they answer when all is well, and some answer nothing.
      if (status >= 300 || /"error"\s*:\s*[{"]/.test(text))
        throw new Refusal("service.unavailable", `The fast sender refused the transaction (${status}).`);
    },
    async ping() {
      // A sender with no such page still keeps the connection open.
      const { status } = await exchange(new URL("/ping", url));
      if (status >= 500) throw new Refusal("service.unavailable", `The fast sender answered ${status}.`);
    },
    close: () => dispatcher.destroy(),
  };
}

/** A service that takes transactions straight to the leaders, for a tip. It is tipped only while it works. */
export class Sender {
  /** A sender that answers pings may still refuse every transaction, as with a wrong key. */
  private refusing = false;

  constructor(
    private readonly transport: SenderTransport,
    private readonly serviceStatus: ServiceStatus,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  get tip(): Lamports {
    return this.serviceStatus.state === "down" ? NO_LAMPORTS : this.transport.tip;
  }

  start(): Cancel {
    void this.keepWarm();
    return repeat(this.clock, PING_MS, () => this.keepWarm());
  }

  /**
   * Only a first send can mark the sender as broken, and not if it was rate-limited. A resend may be refused because it
   * has landed.
   */
  send(wire: string, first: boolean): Promise<void> {
    const sending = this.transport.send(wire).then(
      () => this.noteSend(true),
      (error: unknown) => {
        if (first && !(error instanceof Refusal && error.code === "request.tooMany")) this.noteSend(false);
        throw error;
      },
    );
    return attempt(this.log, "send through the fast sender", sending);
  }

  private noteSend(accepted: boolean): void {
    this.refusing = !accepted;
    this.serviceStatus.note(accepted);
  }

  private async keepWarm(): Promise<void> {
    const answered = await this.transport.ping().then(
      () => true,
      () => false,
    );
    if (!answered) this.refusing = false;
    if (!this.refusing) this.serviceStatus.note(answered);
  }
}
