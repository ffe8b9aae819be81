import type { WebSocket } from "ws";
import type { ServerMessage } from "../../../protocol/socket";
import type { Caller } from "../../accounts/caller";

/** A client that has fallen this far behind is dropped. It catches up when it reconnects. */
const MOST_BACKLOG_BYTES = 4 * 1_024 * 1_024;

/** One open socket. */
export class Client {
  private readonly lastSent = new Map<ServerMessage["type"], string>();

  constructor(
    private readonly socket: WebSocket,
    readonly caller: Caller,
  ) {}

  send(message: ServerMessage): void {
    this.sendText(JSON.stringify(message));
  }

  /** For a message that states the whole of something, and so is pointless twice in a row. */
  sendIfChanged(message: ServerMessage): void {
    const text = JSON.stringify(message);
    if (this.lastSent.get(message.type) === text) return;
    this.lastSent.set(message.type, text);
    this.sendText(text);
  }

  forgetSent(type: ServerMessage["type"]): void {
    this.lastSent.delete(type);
  }

  sendText(text: string): void {
    if (this.socket.bufferedAmount > MOST_BACKLOG_BYTES) this.socket.terminate();
    else this.socket.send(text);
  }

  close(code: number, reason: string): void {
    this.socket.close(code, reason);
  }
}
