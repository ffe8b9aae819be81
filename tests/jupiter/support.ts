import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setImmediate as settle } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { JupiterStandIn } from "../../practice/jupiter/stand-in";
import { messageOf } from "../../protocol/base/errors";
import { tradeRequestSchema } from "../../protocol/trading/order";
import { jupiterOverHttp } from "../../server/venues/jupiter/transport";
import { SOL, startRig } from "../support/rig";

export const API_KEY = "jup-secret-key";

interface JsonInstruction {
  programId: string;
  accounts: { pubkey: string; isSigner: boolean; isWritable: boolean }[];
  data: string;
}

export interface JsonBuild {
  outAmount: string;
  setupInstructions: JsonInstruction[];
  swapInstruction: JsonInstruction;
  otherInstructions: JsonInstruction[];
  addressesByLookupTableAddress: Record<string, string[]> | null;
}

interface Reply {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

/** The rig, with the stand-in behind a loopback server that a test can make misbehave. */
export async function jupiterRig(env: Record<string, string> = {}) {
  const jupiter = {
    requests: [] as { path: string; query: Record<string, string>; key: unknown; at: number }[],
    /** Runs before each answer, and replaces it if it returns one. */
    instead: (() => undefined) as (path: string) => Reply | undefined | Promise<Reply | undefined>,
    tamper: (() => undefined) as (build: JsonBuild) => unknown,
  };
  async function answer(url: URL, key: unknown): Promise<Reply> {
    const [path, query] = [url.pathname, Object.fromEntries(url.searchParams)];
    jupiter.requests.push({ path, query, key, at: rig.clock.now() });
    try {
      const replaced = await jupiter.instead(path);
      if (replaced) return replaced;
      if (path === "/price/v3") return { status: 200, body: standIn.prices(query) };
      const build = standIn.build(query) as JsonBuild;
      jupiter.tamper(build);
      return { status: 200, body: build };
    } catch (error) {
      return { status: 400, body: { error: messageOf(error) } };
    }
  }
  const server = createServer((request, response) => {
    void answer(new URL(request.url!, "http://127.0.0.1"), request.headers["x-api-key"]).then(
      ({ status, body, headers }) => response.writeHead(status, headers).end(JSON.stringify(body)),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const http = jupiterOverHttp(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, API_KEY);
  onTestFinished(async () => {
    await http.close();
    server.close();
  });

  const inFlight = new Set<Promise<unknown>>();
  const get: typeof http.get = (path, query) => {
    const reply = http.get(path, query).finally(() => inFlight.delete(reply));
    inFlight.add(reply);
    return reply;
  };
  const rig = await startRig({ jupiterTransport: { get }, env: { JUPITER_API_KEY: API_KEY, ...env } });
  const standIn = new JupiterStandIn(rig.world.chain);
  const { mint } = standIn.launch({ symbol: "OLD" });

  /** Virtual time stands still while a request is on the real socket. */
  async function pass(ms: number) {
    for (let passed = 0; passed < ms; passed += 500) {
      await rig.clock.advance(500);
      for (; inFlight.size > 0; await settle()) await Promise.allSettled(inFlight);
    }
  }
  async function trade(request: object) {
    const { tradeId } = await rig.place({ tokenAddress: mint, ...request });
    await pass(1_000);
    return rig.order(tradeId);
  }
  return {
    rig,
    jupiter,
    standIn,
    mint,
    pass,
    buy: (more = {}) => trade({ side: "buy", amountLamports: String(SOL), ...more }),
    sell: (amount: number | "stake") => trade({ side: "sell", amount }),
    preview: (request: object) =>
      rig.engine.trades.preview(rig.userId, tradeRequestSchema.parse({ tradeId: "p", tokenAddress: mint, ...request })),
  };
}
