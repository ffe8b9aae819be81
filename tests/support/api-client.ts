import { once } from "node:events";
import { WebSocket } from "ws";
import { type ServerMessage, type ServerMessageOf, serverMessageSchema } from "../../protocol/socket";

export async function callJson(url: string, method = "GET", body?: unknown, headers: Record<string, string> = {}) {
  const json = body === undefined ? {} : { "content-type": "application/json" };
  const response = await fetch(url, { method, headers: { ...json, ...headers }, body: JSON.stringify(body) });
  const text = await response.text();
  return { status: response.status, headers: response.headers, body: text ? JSON.parse(text) : undefined };
}

/** A socket as a script would use it. Every message that it receives must fit the protocol's schema. */
export async function openSocket(url: string, token: string) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/api/socket?token=${token}`);
  const messages: ServerMessage[] = [];
  const taken = new Set<ServerMessage>();
  socket.on("message", (frame) => messages.push(serverMessageSchema.parse(JSON.parse(String(frame)))));
  await once(socket, "open");
  socket.on("error", () => {});
  const send = (method: string, data?: unknown) => socket.send(JSON.stringify({ method, data }));

  /** The first message of the type that passes the test and has not been returned before. */
  async function next<Type extends ServerMessage["type"]>(
    type: Type,
    test: (data: ServerMessageOf<Type>["data"]) => unknown = () => true,
  ) {
    const signal = AbortSignal.timeout(30_000);
    for (;;) {
      const found = messages.find(
        (message) => message.type === type && !taken.has(message) && test(message.data as never),
      );
      if (found) return (taken.add(found), found.data as ServerMessageOf<Type>["data"]);
      await once(socket, "message", { signal }).catch(() => Promise.reject(new Error(`No ${type} message came`)));
    }
  }

  let serial = 0;
  /** Sends a trade and waits for the chain to settle it. */
  async function trade(request: object) {
    const tradeId = `trade-${process.hrtime.bigint()}-${++serial}`;
    send("trade", { tradeId, ...request });
    return next("order_update", (order) => order.tradeId === tradeId && order.status !== "pending");
  }
  return { socket, messages, send, next, trade };
}

export function apiClient(url: string, token: string) {
  const call = (method: string, path: string, body?: unknown) =>
    callJson(`${url}/api${path}`, method, body, { authorization: `Bearer ${token}` });
  return {
    token,
    call,
    get: async (path: string) => (await call("GET", path)).body,
    socket: () => openSocket(url, token),
  };
}

export async function enterPractice(url: string) {
  return apiClient(url, (await callJson(`${url}/api/auth/practice`, "POST")).body.user.accessToken);
}
