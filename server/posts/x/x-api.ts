import { type Dispatcher, request } from "undici";
import { z } from "zod";
import type { Clock } from "../../../protocol/base/clock";
import { msUntilReset } from "../sources/rate-limit";
import { RetryLater } from "../sources/sync-job";

/** X's list prices in dollars. It charges for each post or user once in a UTC day. */
export const X_PRICES = { post: 0.005, user: 0.01 } as const;

/** A method and a path with its parameters left in, such as "GET /2/users/:id/following". X limits each by itself. */
export type XRoute = `${"GET" | "POST" | "DELETE"} /2/${string}`;

interface Call {
  params?: Record<string, string>;
  query?: Record<string, string | number | undefined>;
  body?: object;
  signal?: AbortSignal;
}

type XStreamBody = Dispatcher.ResponseData["body"];

/**
 * `token` and `credit` need the operator. `rate` clears after `waitMs`. `network` and `server` may clear by themselves.
 */
type FailureKind = "network" | "server" | "rate" | "connections" | "token" | "credit" | "refused";

/** Its message is a sentence for the operator, with no token or address in it. */
export class XError extends RetryLater {
  constructor(
    readonly trouble: FailureKind,
    message: string,
    readonly status: number | null = null,
    waitMs: number | null = null,
  ) {
    super(message, waitMs);
  }
}

const PATIENCE_MS = 30_000;
const LONGEST_DETAIL = 160;
const RATE_LIMITED = "X's rate limit is reached.";

const problemSchema = z.object({ title: z.string(), detail: z.string(), message: z.string() }).partial();
const refusalSchema = problemSchema.extend({ errors: z.array(problemSchema).optional() });

function detailOf(text: string): string {
  try {
    const refusal = refusalSchema.parse(JSON.parse(text));
    const { message, detail, title } = refusal.errors?.[0] ?? refusal;
    return (message ?? detail ?? title ?? "").slice(0, LONGEST_DETAIL).replace(/\.$/, "");
  } catch {
    return "";
  }
}

function refusalOf(status: number, text: string, waitMs: number): XError {
  if (status === 401) return new XError("token", "X answered 401. Check X_BEARER_TOKEN.", status);
  if (status === 402) return new XError("credit", "The X account has no credit left. Add some at X.", status);
  if (text.includes("UsageCapExceeded"))
    return new XError("credit", "The X account has reached its monthly cap of posts.", status);
  if (text.includes("TooManyConnections"))
    return new XError("connections", "X says that this token has too many streams open.", status);
  if (status === 429) return new XError("rate", RATE_LIMITED, status, waitMs);
  if (status >= 500) return new XError("server", `X answered ${status}.`, status);
  const detail = detailOf(text);
  return new XError("refused", `X answered ${status}${detail && `: ${detail}`}.`, status);
}

/** X's v2 API. A route whose allowance is spent is not called until X renews it: the call fails at once with `rate`. */
export class XApi {
  private readonly spentUntil = new Map<XRoute, number>();

  constructor(
    private readonly account: { url: string; bearerToken: string },
    private readonly clock: Clock,
  ) {}

  /** Rejects with an `XError`. */
  async call<Reply>(route: XRoute, reply: z.ZodType<Reply>, call: Call = {}): Promise<Reply> {
    const body = await this.send(route, call, PATIENCE_MS);
    const parsed = reply.safeParse(await body.json().catch(() => undefined));
    if (!parsed.success) throw new XError("server", "X's answer could not be read.", 200);
    return parsed.data;
  }

  /** The caller watches for silence. */
  stream(route: XRoute, call: Call): Promise<XStreamBody> {
    return this.send(route, call, 0);
  }

  private async send(route: XRoute, call: Call, bodyTimeout: number): Promise<XStreamBody> {
    const spentMs = (this.spentUntil.get(route) ?? 0) - this.clock.monotonic();
    if (spentMs > 0) throw new XError("rate", RATE_LIMITED, 429, spentMs);
    const { statusCode, headers, body } = await this.request(route, call, bodyTimeout);
    const waitMs = msUntilReset(headers["x-rate-limit-reset"], this.clock);
    const renewsAt = this.clock.monotonic() + waitMs;
    if (headers["x-rate-limit-remaining"] === "0") this.spentUntil.set(route, renewsAt);
    if (statusCode < 300) return body;
    const text = (await body.text().catch(() => "")).replaceAll(this.account.bearerToken, "…");
    const refusal = refusalOf(statusCode, text, waitMs);
    if (refusal.trouble === "rate") this.spentUntil.set(route, renewsAt);
    throw refusal;
  }

  private async request(
    route: XRoute,
    { params = {}, query = {}, body, signal }: Call,
    bodyTimeout: number,
  ): Promise<Dispatcher.ResponseData> {
    const [method, pattern] = route.split(" ") as [Dispatcher.HttpMethod, string];
    const path = pattern.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(params[name] ?? ""));
    const url = new URL(this.account.url.replace(/\/+$/, "") + path);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const headers = {
      authorization: `Bearer ${this.account.bearerToken}`,
      ...(body && { "content-type": "application/json" }),
    };
    const deadlines = { headersTimeout: PATIENCE_MS, bodyTimeout };
    try {
      return await request(url, { method, headers, body: JSON.stringify(body), signal, reset: true, ...deadlines });
    } catch {
      throw new XError("network", "X cannot be reached.");
    }
  }
}
