import type { WebSocket } from "ws";
import { z } from "zod";
import { type Clock, repeat } from "../../../protocol/base/clock";
import type { Log } from "../../base/log";
import { MOST_BACKLOG_BYTES } from "../limits";

/** The far end of a socket, which this process or an API process holds. */
export interface Peer {
  send(text: string): void;
  close(code: number, reason: string): void;
}

/** Receives a socket's frames, and is told when the socket closes. */
export interface SocketHandler {
  receive(text: string): void;
  end(): void;
}

export const socketQuery = z.object({ token: z.string().default("") });

const LIVENESS_MS = 30_000;
const FRAME_HEADER_BYTES = 10;
const AS_TEXT = { binary: false };

/** A broadcast sends the same text to every socket, so the last encoding is cached. */
let latest = { text: "", bytes: Buffer.alloc(0) };

export function holdSocket(
  socket: WebSocket,
  { clock, log }: { clock: Clock; log: Log },
  attachSocket: (peer: Peer) => SocketHandler,
): void {
  const conversation = attachSocket({
    send(text) {
      if (socket.readyState !== socket.OPEN) return;
      if (text !== latest.text) latest = { text, bytes: Buffer.from(text) };
      const backlogBytes = socket.bufferedAmount;
      if (backlogBytes + FRAME_HEADER_BYTES + latest.bytes.length <= MOST_BACKLOG_BYTES)
        return socket.send(latest.bytes, AS_TEXT);
      log.info({ backlogBytes }, "dropped a client that is not keeping up");
      socket.terminate();
    },
    close: (code, reason) => socket.close(code, reason),
  });
  let answered = true;
  const stopPinging = repeat(clock, LIVENESS_MS, () => {
    if (answered) socket.ping();
    else socket.terminate();
    answered = false;
  });
  socket.on("pong", () => (answered = true));
  socket.on("message", (frame: Buffer) => conversation.receive(frame.toString()));
  socket.on("close", () => {
    stopPinging();
    conversation.end();
  });
}
