import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo, Socket } from "node:net";
import { constants, setPriority } from "node:os";
import { WebSocket, WebSocketServer } from "ws";
import { PUMP_PROGRAM } from "../server/venues/pump/accounts";
import { serve } from "./child";
import { anyOf, MadeUpLogs, type ModelLogs, wordFor } from "./made-up-logs";
import { until } from "./until";

/** Half of all trades go to this many of the newest coins, which are the ones that the terminal lists. */
const HOT_COINS = 60;
const TRADERS_OF_A_COIN = 100;
/** Slots must get through in between, or a slow server takes its socket for dead. */
const LAUNCHES_AT_ONCE = 250;

let logs: MadeUpLogs;
let pump: { socket: WebSocket; stream: Socket; subscription: number } | undefined;
let slot = 0;
let timer: NodeJS.Timeout | undefined;
let flood = { startedAt: 0, sent: 0 };
const mints: Buffer[] = [];

function relay(socket: WebSocket, stream: Socket, nodeUrl: string) {
  const node = new WebSocket(nodeUrl);
  const opened = once(node, "open");
  let pumpRequest: number | undefined;
  socket.on("message", (frame) => {
    const { id, method, params } = JSON.parse(String(frame));
    if (method === "logsSubscribe" && params[0].mentions[0] === PUMP_PROGRAM) pumpRequest = id;
    if (method === "logsUnsubscribe" && pump?.socket === socket && params[0] === pump.subscription) pump = undefined;
    void opened.then(() => node.send(String(frame)));
  });
  node.on("message", (frame) => {
    const { id, result } = JSON.parse(String(frame));
    socket.send(String(frame));
    if (id !== undefined && id === pumpRequest) pump = { socket, stream, subscription: result };
  });
  socket.on("close", () => node.close());
}

/** On a socket of its own, since a server need not subscribe to slots. */
function followSlots(nodeUrl: string) {
  const node = new WebSocket(nodeUrl);
  node.on("open", () => node.send(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "slotSubscribe" })));
  node.on("message", (frame) => (slot = JSON.parse(String(frame)).params?.result.slot ?? slot));
}

function send(count: number, logsAt: () => string) {
  if (!pump) throw new Error("The server stopped listening to pump's logs");
  const { socket, stream, subscription } = pump;
  const head = `{"jsonrpc":"2.0","method":"logsNotification","params":{"subscription":${subscription},"result":`;
  const frames = Array.from({ length: count }, () => `${head}${logs.notification(logsAt(), slot)}}}`);
  stream.cork();
  for (const frame of frames) socket.send(frame);
  stream.uncork();
}

/** Resolves once the server has read everything that was sent before. */
async function caughtUp() {
  pump!.socket.ping();
  await once(pump!.socket, "pong", { signal: AbortSignal.timeout(60_000) });
}

const methods = {
  async listen({ nodeUrl, model }: { nodeUrl: string; model: ModelLogs }) {
    logs = new MadeUpLogs(model);
    followSlots(nodeUrl);
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    server.on("connection", (socket, request) => relay(socket, request.socket, nodeUrl));
    await once(server, "listening");
    return `ws://127.0.0.1:${(server.address() as AddressInfo).port}`;
  },

  async launch(count: number) {
    await until("the server to subscribe to pump's logs", async () => pump !== undefined && slot > 0);
    for (let left = count; left > 0; left -= LAUNCHES_AT_ONCE) {
      send(Math.min(left, LAUNCHES_AT_ONCE), () => {
        mints.push(randomBytes(32));
        return logs.launch(mints.at(-1)!, wordFor(mints.length));
      });
      await caughtUp();
    }
  },

  begin({ perSecond, everyMs }: { perSecond: number; everyMs: number }) {
    // It stands for a node elsewhere, so it takes the processor from nothing that is being timed.
    setPriority(constants.priority.PRIORITY_LOW);
    const hot = mints.slice(-HOT_COINS);
    flood = { startedAt: performance.now(), sent: 0 };
    timer = setInterval(() => {
      const due = Math.floor(((performance.now() - flood.startedAt) * perSecond) / 1_000) - flood.sent;
      flood.sent += due;
      send(due, () => logs.trade(anyOf(Math.random() < 0.5 ? hot : mints), TRADERS_OF_A_COIN));
    }, everyMs);
  },

  /** Counts the time until the server has read the last trade, so one that falls behind shows a lower rate. */
  async end() {
    clearInterval(timer);
    await caughtUp();
    return { trades: flood.sent, seconds: (performance.now() - flood.startedAt) / 1_000 };
  },
};

export type Relay = typeof methods;
serve(methods);
