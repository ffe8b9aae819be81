import type { FastifyInstance } from "fastify";
import { z } from "zod";
import type { Clock } from "../../protocol/base/clock";
import { COMPUTE_BUDGET_PROGRAM, HELIUS_TIP_ACCOUNTS, SYSTEM_PROGRAM } from "../../protocol/solana/programs";
import { rentFor } from "../chain/accounts";
import type { Chain } from "../chain/chain";
import type { Instruction } from "../chain/message";
import { RpcError } from "./encoding";
import { answer } from "./envelope";
import { parseParams } from "./method";
import { readWire } from "./transaction-methods";

const LEAST_TIP = { usual: 1_000_000n, swqosOnly: 5_000n };
const REQUESTS_PER_SECOND = 50;
const SYSTEM_TRANSFER = 2;
const SET_UNIT_PRICE = 3;
const optionsSchema = z.object({
  encoding: z.literal("base64"),
  skipPreflight: z.literal(true),
  maxRetries: z.literal(0),
});

function tipIn({ program, accounts, data }: Instruction): bigint {
  const isTransfer = program === SYSTEM_PROGRAM && data.length === 12 && data.readUInt32LE() === SYSTEM_TRANSFER;
  return isTransfer && HELIUS_TIP_ACCOUNTS.includes(accounts[1]?.address ?? "") ? data.readBigUInt64LE(4) : 0n;
}

const setsPriority = ({ program, data }: Instruction): boolean =>
  program === COMPUTE_BUDGET_PROGRAM && data.length === 9 && data[0] === SET_UNIT_PRICE && data.readBigUInt64LE(1) > 0n;

/** Helius Sender: it takes only a transaction that tips its own accounts and pays a priority fee, and simulates none. */
export class FastSender {
  private recentRequests: number[] = [];

  constructor(
    private readonly chain: Chain,
    private readonly clock: Clock,
  ) {
    for (const address of HELIUS_TIP_ACCOUNTS) if (!chain.get(address)) chain.fund(address, rentFor(0));
  }

  /** False if the request is over the rate limit. */
  admit(): boolean {
    const now = this.clock.monotonic();
    this.recentRequests = this.recentRequests.filter((at) => now - at < 1_000);
    if (this.recentRequests.length >= REQUESTS_PER_SECOND) return false;
    this.recentRequests.push(now);
    return true;
  }

  send(params: unknown[], swqosOnly = false): string {
    const [wire, { encoding }] = parseParams([z.string(), optionsSchema], params);
    const transaction = readWire(this.chain, wire, { encoding });
    const least = swqosOnly ? LEAST_TIP.swqosOnly : LEAST_TIP.usual;
    if (!transaction.instructions.some((instruction) => tipIn(instruction) >= least))
      throw new RpcError(-32602, `The transaction must tip at least ${least} lamports to a tip account`);
    if (!transaction.instructions.some(setsPriority))
      throw new RpcError(-32602, "The transaction must set a compute unit price");
    this.chain.submit(transaction);
    return transaction.signatures[0];
  }
}

export function senderRoutes(app: FastifyInstance, sender: FastSender): void {
  app.get("/ping", () => "ok");
  app.post<{ Querystring: { swqos_only?: string } }>("/fast", ({ body, query }, reply) => {
    if (!sender.admit()) return reply.code(429).send("Too Many Requests");
    return answer(body, (method, params) => {
      if (method !== "sendTransaction") throw new RpcError(-32601, "Method not found");
      return sender.send(params, query.swqos_only === "true");
    });
  });
}
