import type { FastifyInstance } from "fastify";
import type { WebSocket } from "ws";
import type { Cancel } from "../../protocol/clock";
import type { Chain } from "../chain/chain";
import { callRpc } from ".";
import { RpcError } from "./encoding";
import { answer } from "./envelope";
import { subscribe } from "./subscriptions";

function serveSubscriptions(chain: Chain, socket: WebSocket): void {
  const open = new Map<unknown, Cancel>();
  let lastId = 0;
  const send = (message: unknown): void => socket.send(JSON.stringify(message));
  const end = (id: unknown): boolean => {
    open.get(id)?.();
    return open.delete(id);
  };

  function call(method: string, params: unknown[]): unknown {
    if (method.endsWith("Unsubscribe")) {
      if (!end(params[0])) throw new RpcError(-32602, "Invalid subscription id.");
      return true;
    }
    const subscription = ++lastId;
    const notify = (result: unknown): void => {
      send({ jsonrpc: "2.0", method: method.replace("Subscribe", "Notification"), params: { subscription, result } });
      if (method === "signatureSubscribe") end(subscription);
    };
    open.set(subscription, subscribe(chain, method, params, notify));
    return subscription;
  }

  socket.on("message", (frame: Buffer) => {
    let request: unknown;
    try {
      request = JSON.parse(frame.toString());
    } catch {
      return send({ jsonrpc: "2.0", id: null, error: { code: -32700, message: "Parse error" } });
    }
    send(answer(request, call));
  });
  socket.on("close", () => [...open.keys()].forEach(end));
}

export function rpcRoutes(app: FastifyInstance, chain: Chain): void {
  app.post("/", ({ body }) => answer(body, (method, params) => callRpc(chain, method, params)));
  app.get("/", { websocket: true }, (socket) => serveSubscriptions(chain, socket));
}
