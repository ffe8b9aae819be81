import { Pool } from "undici";
import { z } from "zod";
import { Refusal } from "../../protocol/errors";
import { NodeTrouble, type RpcTransport } from "./nodes";

const TIMEOUT_MS = 8_000;
const PAUSE_MS = { usual: 1_000, most: 10_000 };
const KEEP_ALIVE_MS = 60_000;
/** Thousands of positions would otherwise use up the process's file handles. */
export const MOST_READS_AT_ONCE = 100;
/** What it takes to send an exit and learn its fate. These use a warm connection if one is free, and never wait. */
const NEVER_QUEUED = new Set([
  "sendTransaction",
  "getLatestBlockhash",
  "getSignatureStatuses",
  "getEpochInfo",
  "simulateTransaction",
]);
const replySchema = z.object({ result: z.unknown().optional(), error: z.object({ message: z.string() }).nullish() });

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
  const credentials = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64");
  const headers = { "content-type": "application/json", ...(username && { authorization: `Basic ${credentials}` }) };
  const unavailable = (what: string): Refusal => new Refusal("chain.unavailable", `The Solana node ${what}.`);

  async function exchange(method: string, body: string): Promise<unknown> {
    const crowded = reads.stats.size >= MOST_READS_AT_ONCE;
    const pool = crowded && NEVER_QUEUED.has(method) ? overflow : reads;
    // undici's own time-outs begin only when a request has a connection.
    const signal = crowded ? AbortSignal.timeout(TIMEOUT_MS) : undefined;
    const response = await pool.request({ method: "POST", path: pathname + search, headers, body, signal });
    if (response.statusCode === 200) return response.body.json();
    await response.body.dump();
    if (response.statusCode !== 429) throw new NodeTrouble(`The Solana node answered ${response.statusCode}.`);
    const askedMs = Number(response.headers["retry-after"]) * 1_000 || PAUSE_MS.usual;
    throw new NodeTrouble("The Solana node is limiting our requests.", Math.min(askedMs, PAUSE_MS.most));
  }

  return {
    async call(method, params) {
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
      const json = await exchange(method, body).catch((error: unknown) => {
        throw error instanceof Refusal ? error : new NodeTrouble("The Solana node cannot be reached.");
      });
      const reply = replySchema.safeParse(json).data;
      if (reply?.error) throw unavailable(`refused ${method}: ${reply.error.message.slice(0, 200)}`);
      if (reply?.result === undefined) throw unavailable(`gave no result for ${method}`);
      return reply.result;
    },
    close: () => reads.destroy().then(() => overflow.destroy()),
  };
}
