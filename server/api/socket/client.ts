import type { ServerMessage } from "../../../protocol/socket";
import type { Caller } from "../../accounts/caller";
import type { Peer } from "./held-socket";

/** One open socket. */
export class Client {
  private readonly lastSent = new Map<ServerMessage["type"], string>();

  constructor(
    private readonly peer: Peer,
    readonly caller: Caller,
  ) {}

  send(message: ServerMessage): void {
    this.sendText(JSON.stringify(message));
  }

  /** For messages that carry a full state, where an identical repeat tells the client nothing. */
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
    this.peer.send(text);
  }

  close(code: number, reason: string): void {
    this.peer.close(code, reason);
  }
}
