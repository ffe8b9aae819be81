import type { ErrorBody } from "../../protocol/base/errors";
import type { Outage } from "../../protocol/instance/outage";
import { outage$ } from "../state/outage";

export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 when the server could not be reached. */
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
  /** The message to use when the server gives none. */
  failure: string;
}

export async function send<Reply>(
  path: string,
  { method = "GET", body, headers: extra, failure }: Request,
  token?: string,
): Promise<Reply> {
  const headers = new Headers(extra);
  if (token) headers.set("authorization", `Bearer ${token}`);
  if (body !== undefined) headers.set("content-type", "application/json");
  const response = await fetch(`/api${path}`, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new ApiError(failure, 0);
  });
  const reply: unknown = await response.json().catch(() => null);
  if (response.ok) return reply as Reply;
  const { error = failure, code, outage } = (reply ?? {}) as Partial<ErrorBody & { outage: Outage }>;
  if (outage) outage$.set(outage);
  throw new ApiError(error, response.status, code);
}
