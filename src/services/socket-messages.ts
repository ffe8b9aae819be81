import { batch } from "@legendapp/state";
import { type Cancel, systemClock } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import type { ServerMessage, ServerMessageOf } from "../../protocol/socket";
import { connection$ } from "../state/connection";
import { received } from "./socket";

/** These messages carry a full state, so within one frame only the last of each type matters. */
const PER_FRAME: ReadonlySet<string> = new Set([
  "search_tokens_response",
  "token_refresh",
  "positions",
  "wallet_funds",
  "automation",
  "status",
]);
/**
 * While keys are being pressed, the coin list is redrawn at most this often, which leaves most frames free for them.
 */
const BETWEEN_KEYS_MS = 250;
let keyAt = -Infinity;
let listDrawnAt = -Infinity;
let cancelWait: Cancel | undefined;
const nextFrame = new Map<string, ServerMessage>();
const due = new Signal<ServerMessage>();

function flush(): void {
  cancelWait?.();
  cancelWait = undefined;
  const messages = [...nextFrame.values()];
  if (messages.some(({ type }) => type === "token_refresh")) listDrawnAt = performance.now();
  nextFrame.clear();
  batch(() => messages.forEach((message) => due.emit(message)));
}

function flushSoon(type: string): void {
  const now = performance.now();
  const waitMs = type === "token_refresh" && now - keyAt < BETWEEN_KEYS_MS ? listDrawnAt + BETWEEN_KEYS_MS - now : 0;
  if (waitMs <= 0) requestAnimationFrame(flush);
  else cancelWait ??= systemClock.after(waitMs, () => requestAnimationFrame(flush));
}

export function noteKeyPress(): void {
  keyAt = performance.now();
}

// A hidden tab draws no frames, so what waits here could otherwise be shown as fresh long after the socket dropped.
connection$.onChange((state) => state === "disconnected" && nextFrame.clear());

received.listen((message) => {
  if (PER_FRAME.has(message.type)) {
    // Lists side by side each have a state of their own.
    const key = message.type === "token_refresh" && "list" in message.query ? message.query.list : message.type;
    if (!nextFrame.has(key)) flushSoon(message.type);
    nextFrame.delete(key);
    nextFrame.set(key, message);
    return;
  }
  // An order and the position that it changed must appear together.
  if (message.type === "order_update") flush();
  due.emit(message);
});

/** Listens to one type of socket message. Prices arrive at most once a frame; orders and posts at once. */
export function onMessage<Type extends ServerMessage["type"]>(
  type: Type,
  listener: (message: ServerMessageOf<Type>) => void,
): Cancel {
  return due.listen((message) => message.type === type && listener(message as ServerMessageOf<Type>));
}
