import { Agent, request } from "undici";
import { z } from "zod";
import type { Cancel, Clock } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { attempt, type Log } from "../../base/log";

export interface JitoTransport {
  send(base64: string, bundleOnly: boolean): Promise<void>;
  /** The reply of `tip_floor`. */
  tipFloor(): Promise<unknown>;
}

/** Jito allows one request a second from an IP address, shared by all users. The extra 100 ms is a margin. */
const REQUEST_GAP_MS = 1_100;
const TIMEOUT_MS = 5_000;
const sendReplySchema = z.object({ result: z.string() });

export function jitoOverHttp({
  url,
  tipUrl,
  auth,
}: {
  url: string;
  tipUrl: string;
  auth?: string;
}): JitoTransport & { close(): Promise<void> } {
  const dispatcher = new Agent({ headersTimeout: TIMEOUT_MS, bodyTimeout: TIMEOUT_MS, keepAliveTimeout: 60_000 });
  async function exchange(address: URL, body?: object): Promise<unknown> {
    const headers = { "content-type": "application/json", ...(body && auth && { "x-jito-auth": auth }) };
    const unreachable = (): Promise<never> =>
      Promise.reject(new Refusal("service.unavailable", "Jito cannot be reached."));
    const options = { dispatcher, headers, method: body ? "POST" : "GET", body: JSON.stringify(body) } as const;
    const reply = await request(address, options).catch(unreachable);
    // A 400 concerns only this transaction. Any other error status would affect the next one too.
    if (reply.statusCode <= 400) return reply.body.json().catch(unreachable);
    await reply.body.dump();
    throw new Refusal("service.unavailable", `Jito answered ${reply.statusCode}.`);
  }
  return {
    async send(base64, bundleOnly) {
      const call = { jsonrpc: "2.0", id: 1, method: "sendTransaction", params: [base64, { encoding: "base64" }] };
      const reply = await exchange(new URL(`/api/v1/transactions${bundleOnly ? "?bundleOnly=true" : ""}`, url), call);
      if (!sendReplySchema.safeParse(reply).success)
        throw new Refusal("chain.unavailable", "Jito refused the transaction.");
    },
    tipFloor: () => exchange(new URL("/api/v1/bundles/tip_floor", tipUrl)),
    close: () => dispatcher.destroy(),
  };
}

export interface QueuedSend {
  wire: string;
  bundleOnly: boolean;
  /** A transaction's first send goes ahead of every resend. */
  first: boolean;
  stillWanted(): boolean;
  /** Called with no argument if Jito accepted the transaction. */
  onAnswer(refusal?: unknown): void;
}

/** Sends through Jito within its rate limit. */
export class Jito {
  private waiting: QueuedSend[] = [];
  private nextFreeAt = 0;
  private cancelDrain: Cancel | undefined;

  constructor(
    private readonly transport: JitoTransport,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  start(): Cancel {
    return () => this.cancelDrain?.();
  }

  /** Null, having done nothing, if the rate limit would make it wait. */
  sendNow(wire: string, bundleOnly: boolean): Promise<void> | null {
    if (this.clock.monotonic() < this.nextFreeAt) return null;
    this.nextFreeAt = this.clock.monotonic() + REQUEST_GAP_MS;
    return this.transport.send(wire, bundleOnly);
  }

  enqueue(parcel: QueuedSend): void {
    if (this.waiting.some(({ wire }) => wire === parcel.wire)) return;
    this.waiting = [...this.waiting, parcel].sort((a, b) => Number(b.first) - Number(a.first));
    if (!this.cancelDrain) this.drain();
  }

  private drain(): void {
    this.cancelDrain = undefined;
    this.waiting = this.waiting.filter((parcel) => parcel.stillWanted());
    const [next] = this.waiting;
    const sending = next && this.sendNow(next.wire, next.bundleOnly);
    if (sending) {
      this.waiting.shift();
      sending.then(
        () => next.onAnswer(),
        (refusal: unknown) => next.onAnswer(refusal),
      );
      void attempt(this.log, "send through Jito", sending);
    }
    if (this.waiting.length > 0)
      this.cancelDrain = this.clock.after(this.nextFreeAt - this.clock.monotonic(), () => this.drain());
  }
}
