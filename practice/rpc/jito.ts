import type { FastifyInstance } from "fastify";
import { z } from "zod";
import type { Clock } from "../../protocol/base/clock";
import { JITO_TIP_ACCOUNTS } from "../../protocol/solana/programs";
import type { Chain } from "../chain/chain";
import { optionsSchema, RpcError } from "./encoding";
import { answer } from "./envelope";
import { parseParams } from "./method";
import { FastSender, senderRoutes } from "./sender";
import { readWire } from "./transaction-methods";

const LEAST_TIP = 1_000n;
const REQUEST_GAP_MS = 1_000;

export const TIP_FLOOR = [
  {
    landed_tips_25th_percentile: 0.000005,
    landed_tips_50th_percentile: 0.00002,
    landed_tips_75th_percentile: 0.0001,
    landed_tips_95th_percentile: 0.002,
    landed_tips_99th_percentile: 0.02,
  },
];

/** Jito's block engine: one request a second, and a bundle lands only if it succeeds and tips. */
export class BlockEngine {
  private lastRequestAt = -Infinity;

  constructor(
    readonly chain: Chain,
    readonly clock: Clock,
  ) {}

  /** False if the request is over the rate limit. */
  admit(): boolean {
    if (this.clock.monotonic() - this.lastRequestAt < REQUEST_GAP_MS) return false;
    this.lastRequestAt = this.clock.monotonic();
    return true;
  }

  send(params: unknown[], bundleOnly: boolean): string {
    const transaction = readWire(this.chain, ...parseParams([z.string(), optionsSchema], params));
    const { fault, draft } = this.chain.simulate(transaction);
    const tipped = JITO_TIP_ACCOUNTS.some(
      (address) => (draft.get(address)?.lamports ?? 0n) - (this.chain.get(address)?.lamports ?? 0n) >= LEAST_TIP,
    );
    if (bundleOnly && !fault && !tipped) throw new RpcError(-32602, "Bundles must tip at least 1000 lamports");
    if (!bundleOnly || !fault) this.chain.submit(transaction);
    return transaction.signatures[0];
  }
}

export function jitoRoutes(app: FastifyInstance, engine: BlockEngine): void {
  senderRoutes(app, new FastSender(engine.chain, engine.clock));
  app.get("/api/v1/bundles/tip_floor", () => TIP_FLOOR);
  app.post<{ Querystring: { bundleOnly?: string } }>("/api/v1/transactions", ({ body, query }, reply) => {
    if (!engine.admit()) {
      return reply
        .code(429)
        .send({ jsonrpc: "2.0", id: null, error: { code: -32097, message: "Rate limit exceeded." } });
    }
    return answer(body, (method, params) => {
      if (method !== "sendTransaction") throw new RpcError(-32601, "Method not found");
      return engine.send(params, query.bundleOnly === "true");
    });
  });
}
