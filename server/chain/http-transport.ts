import { Pool } from "undici";
import { z } from "zod";
import { Refusal } from "../../protocol/errors";
import { NodeTrouble, type RpcTransport } from "./nodes";

const TIMEOUT_MS = 8_000;
const PAUSE_MS = { usual: 1_000, most: 10_000 };
const KEEP_ALIVE_MS = 60_000;
const replySchema = z.object({ result: z.unknown().optional(), error: z.object({ message: z.string() }).nullish() });

export interface HttpTransport {
  call: RpcTransport;
  close(): Promise<void>;
}

/** An RPC address often holds an API key, so no error repeats it. */
export function httpTransport(url: string): HttpTransport {
  const { origin, pathname, search, username, password } = new URL(url);
  const timeouts = { headersTimeout: TIMEOUT_MS, bodyTimeout: TIMEOUT_MS, connect: { timeout: TIMEOUT_MS } };
  const pool = new Pool(origin, { ...timeouts, keepAliveTimeout: KEEP_ALIVE_MS });
  const credentials = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64");
  const headers = { "content-type": "application/json", ...(username && { authorization: `Basic ${credentials}` }) };
  const unavailable = (what: string): Refusal => new Refusal("chain.unavailable", `The Solana node ${what}.`);

  async function exchange(body: string): Promise<unknown> {
    const response = await pool.request({ method: "POST", path: pathname + search, headers, body });
    if (response.statusCode === 200) return response.body.json();
    await response.body.dump();
    if (response.statusCode !== 429) throw new NodeTrouble(`The Solana node answered ${response.statusCode}.`);
    const askedMs = Number(response.headers["retry-after"]) * 1_000 || PAUSE_MS.usual;
    throw new NodeTrouble("The Solana node is limiting our requests.", Math.min(askedMs, PAUSE_MS.most));
  }

  return {
    async call(method, params) {
      const json = await exchange(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })).catch((error: unknown) => {
        throw error instanceof Refusal ? error : new NodeTrouble("The Solana node cannot be reached.");
      });
      const reply = replySchema.safeParse(json).data;
      if (reply?.error) throw unavailable(`refused ${method}: ${reply.error.message.slice(0, 200)}`);
      if (reply?.result === undefined) throw unavailable(`gave no result for ${method}`);
      return reply.result;
    },
    close: () => pool.destroy(),
  };
}
