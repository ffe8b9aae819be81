import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import bs58 from "bs58";
import type { Chain } from "../practice/chain/chain";
import { callRpc } from "../practice/rpc";
import { answer } from "../practice/rpc/envelope";

/**
 * An RPC node over the practice net's chain that notes when a new transaction's bytes have arrived. A request waits for
 * what `mayAnswer` returns.
 */
export async function startTimingNode(chain: Chain, mayAnswer?: (method: string) => unknown) {
  /** By a transaction's bytes, when it first came. */
  const arrivals = new Map<string, number>();
  let onArrival: ((at: number) => void) | undefined;
  /** While an order is being timed, a block waits, or it would hold up the stopwatch. */
  const deferred: (() => void)[] = [];
  const whenFree = (work: () => void) => (onArrival ? void deferred.push(work) : work());
  const produceBlock = chain.produceBlock.bind(chain);
  chain.produceBlock = () => whenFree(produceBlock);

  /** When a connection's latest bytes came in. Parsing them is the node's time, and not the sender's. */
  const readAt = new WeakMap<Socket, number>();
  const server = createServer((request, response) => {
    let text = "";
    request.on("data", (chunk) => (text += chunk));
    request.on("end", async () => {
      const at = readAt.get(request.socket)!;
      const body = JSON.parse(text);
      if (body.method === "sendTransaction" && !arrivals.has(body.params[0])) {
        arrivals.set(body.params[0], at);
        onArrival?.(at);
      }
      await mayAnswer?.(body.method);
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify(answer(body, (method, params) => callRpc(chain, method, params))));
    });
  });
  server.on("connection", (socket) => socket.prependListener("data", () => readAt.set(socket, performance.now())));
  server.keepAliveTimeout = 60_000;
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** From the call of `send` until the next new transaction is here. */
    async time(send: () => void) {
      let timer: NodeJS.Timeout | undefined;
      const arrived = new Promise<number>((resolve, reject) => {
        onArrival = resolve;
        timer = setTimeout(reject, 5_000, new Error("An order never reached the node"));
      });
      const sentAt = performance.now();
      send();
      try {
        return (await arrived) - sentAt;
      } finally {
        clearTimeout(timer);
        onArrival = undefined;
        for (const work of deferred.splice(0)) work();
      }
    },
    /** When the transaction with this signature first came. NaN if it never did. */
    arrivalOf(signature: string) {
      const bytes = Buffer.from(bs58.decode(signature));
      return [...arrivals].find(([wire]) => Buffer.from(wire, "base64").includes(bytes))?.[1] ?? NaN;
    },
    closeIdleConnections: () => server.closeIdleConnections(),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
