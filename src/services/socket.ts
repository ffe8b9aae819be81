import { Signal } from "../../protocol/base/signal";
import type { ClientMessage, ServerMessage } from "../../protocol/socket";
import { connection$, roundTripMs$, unreachable$ } from "../state/connection";
import { outage$ } from "../state/outage";
import { user$ } from "../state/session";
import { noteServerClock } from "./server-clock";
import { refreshSession } from "./session";

const RETRY_MS = 5_000;
const OUTAGE_RETRY_MS = 2_000;
const PING_MS = 2_000;
/** The server sends something every second, so after this many pings with no message the socket is dead. */
const MOST_UNHEARD_PINGS = 3;

export const received = new Signal<ServerMessage>();

let wanted = false;
let socket: WebSocket | undefined;
let unheardPings = 0;
let retryAtOnce = false;
let retryTimer: number | undefined;

/** Returns false if the socket is not open. Nothing is queued: a late order is worse than none. */
export function sendMessage(message: ClientMessage): boolean {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

function ping(): void {
  if (++unheardPings > MOST_UNHEARD_PINGS && socket) {
    unreachable$.set(true);
    return reconnect();
  }
  sendMessage({ method: "ping", data: { sentAt: performance.now() } });
}

function receive({ data }: MessageEvent<string>): void {
  unheardPings = 0;
  retryAtOnce = true;
  unreachable$.set(false);
  let message: ServerMessage | null;
  try {
    message = JSON.parse(data) as ServerMessage | null;
  } catch (error) {
    return console.warn("Ignored a socket message that is not JSON.", error);
  }
  if (!message?.type) return console.warn("Ignored a socket message that has no type.");
  outage$.set(message.type === "outage" ? message.data.outage : null);
  if (message.type !== "pong") return received.emit(message);
  roundTripMs$.set(Math.round(performance.now() - message.data.sentAt));
  noteServerClock(message.data.serverClock);
}

function drop(): void {
  clearTimeout(retryTimer);
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = undefined;
  connection$.set("disconnected");
  roundTripMs$.set(null);
}

function connect(): void {
  const user = user$.peek();
  if (!wanted || !user || socket) return;
  const url = new URL("/api/socket", location.href.replace(/^http/, "ws"));
  url.searchParams.set("token", user.accessToken);
  unheardPings = 0;
  connection$.set("connecting");
  socket = new WebSocket(url);
  socket.onmessage = receive;
  socket.onclose = reconnect;
  socket.onopen = () => {
    connection$.set("connected");
    ping();
  };
}

function reconnect(): void {
  drop();
  if (!retryAtOnce) unreachable$.set(true);
  const pauseMs = retryAtOnce ? 0 : outage$.peek() ? OUTAGE_RETRY_MS : RETRY_MS;
  // A browser is not told why a handshake failed, and the token may have run out meanwhile.
  retryTimer = window.setTimeout(() => void refreshSession().then(connect), pauseMs);
  retryAtOnce = false;
}

export function openSocket(): () => void {
  wanted = true;
  connect();
  const pinger = setInterval(ping, PING_MS);
  return () => {
    wanted = false;
    clearInterval(pinger);
    drop();
    unreachable$.set(false);
  };
}
