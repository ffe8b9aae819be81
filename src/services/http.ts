import type { ErrorBody } from "../../protocol/base/errors";
import type { Outage } from "../../protocol/instance/outage";
import { outage$ } from "../state/outage";

/** A change gets longer, since giving up on one leaves its outcome unknown. */
const TIMEOUT_MS = { read: 15_000, change: 30_000 };
const UNREACHABLE = "The server cannot be reached.";
const MAY_BE_DONE = "The server did not answer in time. It may have acted all the same, so check before trying again.";

export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 when no whole answer came. */
    readonly status: number,
    readonly code?: string,
  ) {
    super(message);
  }
}

export interface Request {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  body?: unknown;
  headers?: Record<string, string>;
  /** Set on a POST that changes nothing, such as a preview. */
  onlyReads?: boolean;
  /** For an answer that is known to take long. */
  timeoutMs?: number;
  /** The message to use when the server gives none. By default, that it cannot be reached. */
  failure?: string;
}

/** Whether the same request could succeed later. */
export const isTransient = (error: unknown): boolean =>
  error instanceof ApiError && (error.status === 0 || error.status === 429 || error.status >= 500);

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export async function send<Reply>(
  path: string,
  {
    method = "GET",
    body,
    headers: extra,
    onlyReads = method === "GET",
    timeoutMs,
    failure = UNREACHABLE,
  }: Request = {},
  token?: string,
): Promise<Reply> {
  const headers = new Headers(extra);
  if (token) headers.set("authorization", `Bearer ${token}`);
  if (body !== undefined) headers.set("content-type", "application/json");
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs ?? TIMEOUT_MS[onlyReads ? "read" : "change"]);
  let response: Response;
  let reply: unknown;
  try {
    response = await fetch(`/api${path}`, { method, headers, body: JSON.stringify(body), signal: timeout.signal });
    reply = parse((await response.text()) || "null");
  } catch {
    throw new ApiError(timeout.signal.aborted && !onlyReads ? MAY_BE_DONE : failure, 0);
  } finally {
    clearTimeout(timer);
  }
  // A proxy's own page can come with status 200.
  if (response.ok && reply === undefined) throw new ApiError(failure, 0);
  if (response.ok) return reply as Reply;
  const { error = failure, code, outage } = (reply ?? {}) as Partial<ErrorBody & { outage: Outage }>;
  if (outage) outage$.set(outage);
  throw new ApiError(error, response.status, code);
}
