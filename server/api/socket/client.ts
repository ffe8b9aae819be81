import { obtain } from "../../../protocol/base/obtain";
import type { ServerMessage } from "../../../protocol/socket";
import type { Caller } from "../../accounts/caller";
import type { Peer } from "./held-socket";

/** One open socket. */
export class Client {
  private readonly lastSent = new Map<ServerMessage["type"], string[]>();

  constructor(
    private readonly peer: Peer,
    readonly caller: Caller,
  ) {}

  send(message: ServerMessage): void {
    this.sendText(JSON.stringify(message));
  }

  /**
   * For messages that carry a full state, where an identical repeat tells the client nothing. `slot` tells apart
   * several states of one type.
   */
  sendIfChanged(message: ServerMessage, slot = 0): void {
    this.sendTextIfChanged(message.type, JSON.stringify(message), slot);
  }

  sendTextIfChanged(type: ServerMessage["type"], text: string, slot = 0): void {
    const sent = obtain(this.lastSent, type, () => []);
    if (sent[slot] === text) return;
    sent[slot] = text;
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
