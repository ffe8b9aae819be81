import { Pool } from "undici";
import { Refusal } from "../../../protocol/base/errors";

interface JupiterReply {
  status: number;
  /** Undefined if it was not JSON. */
  body: unknown;
  /** When the rate limit lifts, in Unix milliseconds, if the reply says. */
  resetAt: number | undefined;
}

export interface JupiterTransport {
  get(path: string, query: Record<string, string>): Promise<JupiterReply>;
}

const TIMEOUT_MS = 5_000;
const MOST_REPLY_BYTES = 1_000_000;

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** No redirect is followed and no error is passed on, so the key goes to this address and nowhere else. */
export function jupiterOverHttp(url: string, apiKey?: string): JupiterTransport & { close(): Promise<void> } {
  const { origin, pathname } = new URL(url);
  const pool = new Pool(origin, { connect: { timeout: TIMEOUT_MS }, maxResponseSize: MOST_REPLY_BYTES });
  return {
    async get(path, query) {
      try {
        const { statusCode, headers, body } = await pool.request({
          method: "GET",
          path: pathname.replace(/\/+$/, "") + path,
          query,
          headers: apiKey ? { "x-api-key": apiKey } : {},
          signal: AbortSignal.timeout(TIMEOUT_MS),
        });
        const text = await body.text();
        return {
          status: statusCode,
          // An error's text is shown to users, and a gateway may quote the key in it.
          body: parsed(apiKey && statusCode !== 200 ? text.replaceAll(apiKey, "…") : text),
          resetAt: Number(headers["x-ratelimit-reset"]) * 1_000 || undefined,
        };
      } catch {
        throw new Refusal("chain.unavailable", "Jupiter cannot be reached, or took too long to answer.");
      }
    },
    close: () => pool.destroy(),
  };
}
