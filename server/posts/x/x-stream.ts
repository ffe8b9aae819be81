import { StringDecoder } from "node:string_decoder";
import { z } from "zod";
import { type Cancel, together } from "../../../protocol/base/clock";
import type { Signal } from "../../../protocol/base/signal";
import { backOffMs } from "../../../protocol/base/back-off";
import { MINUTE_MS } from "../../base/durations";
import { type StreamClient, type ConnectionAttempt, Connection } from "../sources/connection";
import type { SourceHealth } from "../sources/source-health";
import type { XAccount } from "./x-account";
import { XError, type XRoute } from "./x-api";

/** X sends a blank line every 20 s. */
const SILENCE_MS = 30_000;
const LONGEST_LINE = 4 * 1_024 * 1_024;
const CREDIT_RETRY_MS = 15 * MINUTE_MS;

const farewellSchema = z.object({ errors: z.array(z.object({ title: z.string().optional() })).min(1) });

interface Reader {
  route: XRoute;
  /** Ends the connections that X still counts against this stream. */
  clearRoute: XRoute;
  query?: Record<string, string>;
  /** Signals that fire when the rules or subscriptions change. */
  changes: Signal[];
  /** Whether X has been asked for no posts at all. */
  isIdle(): boolean;
  /** Throws if the line is not what this stream should carry. */
  take(json: unknown): void;
  /** `heardAt` is when the stream before this one was last alive, by the monotonic clock. */
  opened(heardAt: number | null, signal: AbortSignal): void;
}

type Kind = "network" | "rate" | "http";

function kindOf(failure: unknown): Kind {
  if (!(failure instanceof XError) || failure.trouble === "network") return "network";
  return failure.trouble === "rate" ? "rate" : "http";
}

/** The waits that X asks of clients, so no jitter shortens them. `earlier` counts the failures of this kind before this one. */
export function retryDelayMs(kind: Kind, earlier: number): number {
  if (kind === "rate") return backOffMs({ first: 60_000, most: 960_000 }, earlier);
  if (kind === "http") return backOffMs({ first: 5_000, most: 320_000 }, earlier);
  return Math.min(250 * earlier, 16_000);
}

/** One of X's streams of JSON lines, open while there is something to listen for and money to pay for it. */
export class XStream implements StreamClient {
  readonly silenceMs = SILENCE_MS;
  private heardAt: number | null = null;
  private crowdedTries = 0;

  constructor(
    private readonly reader: Reader,
    private readonly health: SourceHealth,
    private readonly x: XAccount,
  ) {}

  start(): Cancel {
    const { health, reader } = this;
    const { spending } = this.x;
    const link = new Connection(this, health, this.x);
    const decide = (): void => {
      if (!spending.isCapped && !reader.isIdle()) return link.open();
      link.close();
      if (!spending.isCapped) return health.set("idle", "No X account is watched.");
      const reason = `The daily cap of $${spending.capUsd} is spent. It starts again at midnight UTC, or raise X_DAILY_CAP_USD.`;
      health.set("capped", reason, spending.resetsAt);
    };
    // X refuses a stream that has no rules, so the first connection waits until they have been synced.
    return together(...[...reader.changes, spending.turned].map((change) => change.listen(decide)), () => link.close());
  }

  retry(failure: unknown, earlier: readonly unknown[]): { delayMs: number; needsOperator?: boolean } {
    const kind = kindOf(failure);
    const delayMs = retryDelayMs(kind, earlier.filter((other) => kindOf(other) === kind).length);
    if (!(failure instanceof XError)) return { delayMs };
    if (failure.trouble === "credit") return { delayMs: CREDIT_RETRY_MS, needsOperator: true };
    const needsOperator = failure.trouble === "token" || failure.status === 403;
    return { delayMs: Math.max(delayMs, failure.waitMs ?? 0), needsOperator };
  }

  async listen(attempt: ConnectionAttempt): Promise<never> {
    const body = await this.connect(attempt.signal);
    attempt.opened();
    this.reader.opened(this.heardAt, attempt.signal);
    this.heardAt = this.x.clock.monotonic();
    const decoder = new StringDecoder();
    let rest = "";
    let farewell: string | undefined;
    try {
      for await (const chunk of body) {
        attempt.heard();
        this.heardAt = this.x.clock.monotonic();
        const lines = (rest + decoder.write(chunk as Buffer)).split("\n");
        rest = lines.pop() ?? "";
        for (const text of lines) farewell ??= this.take(text);
        if (rest.length > LONGEST_LINE) farewell = "X sent a line with no end.";
        if (farewell !== undefined) break;
      }
    } catch {
      farewell = "The connection to X broke.";
    }
    throw new Error(farewell ?? "X ended the stream.");
  }

  private async connect(signal: AbortSignal): Promise<AsyncIterable<unknown>> {
    const { api } = this.x;
    try {
      const body = await api.stream(this.reader.route, { query: this.reader.query, signal });
      this.crowdedTries = 0;
      // Without a listener, an abort after reading has stopped would crash the process.
      return body.on("error", () => undefined);
    } catch (error) {
      // Clearing also ends other programs' streams on this token, so do it only on every second refusal.
      if (error instanceof XError && error.trouble === "connections" && ++this.crowdedTries % 2 === 0)
        await api.call(this.reader.clearRoute, z.unknown(), { signal }).catch(() => undefined);
      throw error;
    }
  }

  /** Returns why the stream is over, if the line says that it is. */
  private take(text: string): string | undefined {
    if (text.trim() === "") return undefined;
    try {
      const json: unknown = JSON.parse(text);
      if (typeof json === "object" && json !== null && "data" in json) this.reader.take(json);
      else return `X ended the stream: ${farewellSchema.parse(json).errors[0]?.title ?? "no reason given"}.`;
    } catch {
      this.x.log.warn(
        { source: this.health.label.name, length: text.length },
        "skipped a line that is not a whole post",
      );
    }
    return undefined;
  }
}
