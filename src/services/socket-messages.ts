import { batch } from "@legendapp/state";
import type { Cancel } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import type { ServerMessage, ServerMessageOf } from "../../protocol/socket";
import { connection$ } from "../state/connection";
import { betweenKeys, keysAreInUse } from "../ui/between-keys";
import { afterRedraw } from "../ui/pacing";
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
const nextFrame = new Map<string, ServerMessage>();
/** Coin lists that came while keys were being pressed. */
const heldLists = new Map<string, ServerMessage>();
const due = new Signal<ServerMessage>();

function emitAll(waiting: Map<string, ServerMessage>): void {
  const messages = [...waiting.values()];
  waiting.clear();
  batch(() => messages.forEach((message) => due.emit(message)));
}

const flush = (): void => emitAll(nextFrame);

/** Set from the request for a frame until the page has rested from drawing it. */
let isDrawing = false;

function drawSoon(): void {
  if (isDrawing || nextFrame.size === 0) return;
  isDrawing = true;
  const drawAgain = (): void => {
    isDrawing = false;
    drawSoon();
  };
  requestAnimationFrame(() => {
    afterRedraw((restMs) => (restMs > 0 ? setTimeout(drawAgain, restMs) : drawAgain()));
    flush();
  });
}

function flushHeldLists(): void {
  if (heldLists.size === 0) return;
  // A search's reply that still waits for its frame is older, and would overwrite them.
  flush();
  emitAll(heldLists);
}

function queue(message: ServerMessage): void {
  const isList = message.type === "token_refresh";
  // Lists side by side each have a state of their own.
  const key = isList && "list" in message.query ? message.query.list : message.type;
  // A list that is held must not come after a newer one.
  if (message.type === "search_tokens_response") flushHeldLists();
  heldLists.delete(key);
  nextFrame.delete(key);
  if (isList && keysAreInUse()) {
    heldLists.set(key, message);
    return betweenKeys(flushHeldLists);
  }
  nextFrame.set(key, message);
  drawSoon();
}

// A hidden tab draws no frames, so what waits here could otherwise be shown as fresh long after the socket dropped.
connection$.onChange((state) => {
  if (state !== "disconnected") return;
  nextFrame.clear();
  heldLists.clear();
});

received.listen((message) => {
  if (PER_FRAME.has(message.type)) return queue(message);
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
