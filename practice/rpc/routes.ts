import type { FastifyInstance } from "fastify";
import type { WebSocket } from "ws";
import type { Cancel } from "../../protocol/base/clock";
import { RpcError } from "./encoding";
import { answer } from "./envelope";
import { conditionsSchema, type PracticeNode } from "./node";

function serveSubscriptions(node: PracticeNode, socket: WebSocket): void {
  const open = new Map<unknown, { request: string; cancel: Cancel }>();
  /** A real node gives equal subscriptions one id, and one Unsubscribe ends them all. */
  const ids = new Map<string, number>();
  let lastId = 0;
  const send = (message: unknown): void => socket.send(JSON.stringify(message));
  const end = (id: unknown): boolean => {
    const subscription = open.get(id);
    subscription?.cancel();
    if (subscription) ids.delete(subscription.request);
    return open.delete(id);
  };

  function call(method: string, params: unknown[]): unknown {
    if (method.endsWith("Unsubscribe")) {
      if (!end(params[0])) throw new RpcError(-32602, "Invalid subscription id.");
      return true;
    }
    const request = JSON.stringify([method, params]);
    if (ids.has(request)) return ids.get(request);
    const id = ++lastId;
    const cancel = node.subscribe(id, method, params, (_, frame) => {
      socket.send(frame);
      if (method === "signatureSubscribe") end(id);
    });
    open.set(id, { request, cancel });
    ids.set(request, id);
    return id;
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

export function rpcRoutes(app: FastifyInstance, node: PracticeNode): void {
  app.post("/", ({ body }, reply) =>
    answer(body, (method, params) => {
      try {
        return node.call(method, params);
      } catch (error) {
        if (error instanceof RpcError && error.status !== 200) void reply.code(error.status);
        throw error;
      }
    }),
  );
  app.get("/", { websocket: true }, (socket) => serveSubscriptions(node, socket));
  app.get("/drill/usage", () => node.usage.report());
  app.post("/drill/node", ({ body }) => node.set(conditionsSchema.parse(body)));
}
