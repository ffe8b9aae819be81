import type { ServerMessage } from "../../../protocol/socket";
import type { Client } from "./client";

/** Everyone who is connected. */
export class Clients {
  readonly all = new Set<Client>();
  private readonly byUser = new Map<string, Set<Client>>();

  add(client: Client): void {
    const { userId } = client.caller;
    this.all.add(client);
    this.byUser.set(userId, (this.byUser.get(userId) ?? new Set<Client>()).add(client));
  }

  remove(client: Client): void {
    const { userId } = client.caller;
    this.all.delete(client);
    this.byUser.get(userId)?.delete(client);
    if (this.of(userId).size === 0) this.byUser.delete(userId);
  }

  of(userId: string): ReadonlySet<Client> {
    return this.byUser.get(userId) ?? new Set();
  }

  userIds(): string[] {
    return [...this.byUser.keys()];
  }

  tell(userId: string, message: ServerMessage): void {
    this.sendTo(this.of(userId), message);
  }

  tellEveryone(message: ServerMessage): void {
    this.sendTo(this.all, message);
  }

  private sendTo(clients: ReadonlySet<Client>, message: ServerMessage): void {
    if (clients.size === 0) return;
    const text = JSON.stringify(message);
    for (const client of clients) client.sendText(text);
  }
}
