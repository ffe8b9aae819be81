import { Pool } from "undici";
import { z } from "zod";
import { Refusal } from "../../../protocol/base/errors";
import { percentDecoded, secretsIn, textRedactor } from "../../base/redaction";
import type { RpcTransport } from "../rpc";
import { NodeError, nodeErrorSchema, classifyNodeError } from "./node-error";

const TIMEOUT_MS = 8_000;
const MOST_PAUSE_MS = 10_000;
const KEEP_ALIVE_MS = 60_000;
/** Thousands of positions would otherwise use up the process's file handles. */
export const MOST_READS_AT_ONCE = 100;
/** The calls that send an exit and confirm it. They use a warm connection if one is free, and are never queued. */
const NEVER_QUEUED = new Set([
  "sendTransaction",
  "getLatestBlockhash",
  "getSignatureStatuses",
  "getEpochInfo",
  "simulateTransaction",
]);
const replySchema = z.object({ result: z.unknown().optional(), error: nodeErrorSchema.nullish() });

/** A refusal may come as JSON-RPC, as a bare error or as plain text. */
function readReply(status: number, text: string): z.infer<typeof replySchema> {
  try {
    const json: unknown = JSON.parse(text);
    const reply = replySchema.safeParse(json).data;
    return status === 200 || reply?.error ? (reply ?? {}) : { error: nodeErrorSchema.safeParse(json).data };
  } catch {
    // An HTML error page is ignored, since its words could be mistaken for a refusal's.
    return status === 200 || text.includes("<") ? {} : { error: { message: text } };
  }
}

export interface HttpTransport {
  call: RpcTransport;
  close(): Promise<void>;
}

/** An RPC address often holds an API key, so no error repeats it. */
export function httpTransport(url: string): HttpTransport {
  const { origin, pathname, search, username, password } = new URL(url);
  const timeouts = { headersTimeout: TIMEOUT_MS, bodyTimeout: TIMEOUT_MS, connect: { timeout: TIMEOUT_MS } };
  const options = { ...timeouts, keepAliveTimeout: KEEP_ALIVE_MS };
  const reads = new Pool(origin, { ...options, connections: MOST_READS_AT_ONCE });
  const overflow = new Pool(origin, options);
  const credentials = Buffer.from(`${percentDecoded(username)}:${percentDecoded(password)}`).toString("base64");
  const headers = { "content-type": "application/json", ...(username && { authorization: `Basic ${credentials}` }) };
  const redact = textRedactor(secretsIn({ SOLANA_RPC_URL: url }));

  async function exchange(method: string, body: string): Promise<unknown> {
    const crowded = reads.stats.size >= MOST_READS_AT_ONCE;
    const pool = crowded && NEVER_QUEUED.has(method) ? overflow : reads;
    // undici's own time-outs begin only when a request has a connection.
    const signal = crowded ? AbortSignal.timeout(TIMEOUT_MS) : undefined;
    const response = await pool.request({ method: "POST", path: pathname + search, headers, body, signal });
    const status = response.statusCode;
    const { result, error } = readReply(status, await response.body.text());
    if (status !== 200 || error) {
      const retryAfterMs = Math.min(Number(response.headers["retry-after"]) * 1_000, MOST_PAUSE_MS) || undefined;
      throw classifyNodeError(method, {
        status,
        error: { ...error, message: redact(error?.message ?? "") },
        retryAfterMs,
      });
    }
    if (result === undefined) throw new NodeError(`The Solana node gave no result for ${method}.`);
    return result;
  }

  return {
    call: (method, params) =>
      exchange(method, JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })).catch((error: unknown) => {
        throw error instanceof Refusal ? error : new NodeError("The Solana node cannot be reached.");
      }),
    close: () => reads.destroy().then(() => overflow.destroy()),
  };
}
