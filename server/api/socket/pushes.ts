import { type Cancel, repeat } from "../../../protocol/clock";
import type { ServerMessage } from "../../../protocol/socket";
import type { Services } from "../../services";
import { isSwap, toOrder } from "../../trading/order-store";
import type { Client } from "./client";
import type { Clients } from "./clients";

/** Prices are batched, since a message for every tick would hold up the browser's keys. Orders and posts never wait. */
const BATCH_MS = 50;
const STATUS_MS = 1_000;
const RECENT_ORDERS = 200;
const SIGNED_OUT = 4_001;

/** Everything that the server says without being asked. */
export class Pushes {
  private readonly dirtyUsers = new Set<string>();
  private coinsDirty = false;
  private cancelBatch: Cancel | undefined;

  constructor(
    private readonly services: Services,
    private readonly clients: Clients,
  ) {}

  start(): Cancel {
    const { services, clients } = this;
    const { posts, outbox, wallets, settings, sessions, portfolio, coins, clock } = services;
    const stops = [
      posts.arrived.listen((post) => clients.tellEveryone({ type: "new_post", data: post })),
      posts.caughtUp.listen(() => clients.tellEveryone({ type: "recent_posts", data: posts.recent() })),
      outbox.updated.listen((order) => {
        if (!isSwap(order)) return;
        // The position goes first, so that a client which hears of a fill can already sell it.
        if (order.fill) this.pushPortfolio(order.user_id);
        clients.tell(order.user_id, { type: "order_update", data: toOrder(order) });
      }),
      wallets.changed.listen((userId) => {
        clients.tell(userId, { type: "changed", data: { resource: "wallets" } });
        this.markUser(userId);
      }),
      settings.changed.listen((userId) => clients.tell(userId, { type: "changed", data: { resource: "settings" } })),
      sessions.ended.listen((sessionId) => {
        for (const client of clients.all)
          if (client.caller.sessionId === sessionId) client.close(SIGNED_OUT, "Signed out");
      }),
      portfolio.changed.listen((userId) => this.markUser(userId)),
      coins.changed.listen(() => this.markCoins()),
      repeat(clock, STATUS_MS, () => {
        clients.tellEveryone({ type: "status", data: services.status() });
        // A price's age and the SOL price change with no event of their own.
        clients.userIds().forEach((userId) => this.markUser(userId));
        this.markCoins();
      }),
      () => this.cancelBatch?.(),
    ];
    return () => stops.forEach((stop) => stop());
  }

  /** Brings a new or returning client up to date. */
  async greet(client: Client): Promise<void> {
    const { posts, orders } = this.services;
    const { userId } = client.caller;
    client.send({ type: "status", data: this.services.status() });
    client.send({ type: "recent_posts", data: posts.recent() });
    this.pushPortfolio(userId);
    client.send({ type: "recent_orders", data: (await orders.swapsOf(userId, RECENT_ORDERS)).map(toOrder) });
  }

  private markUser(userId: string): void {
    if (this.clients.of(userId).size === 0) return;
    this.dirtyUsers.add(userId);
    this.scheduleBatch();
  }

  private markCoins(): void {
    this.coinsDirty = true;
    if (this.clients.all.size > 0) this.scheduleBatch();
  }

  private scheduleBatch(): void {
    this.cancelBatch ??= this.services.clock.after(BATCH_MS, () => {
      this.cancelBatch = undefined;
      try {
        this.flush();
      } catch (error) {
        this.services.log.error({ err: error }, "could not push prices");
      }
    });
  }

  private flush(): void {
    const userIds = [...this.dirtyUsers];
    this.dirtyUsers.clear();
    for (const userId of userIds) this.pushPortfolio(userId);
    if (!this.coinsDirty) return;
    this.coinsDirty = false;
    const lists = new Map<string, ServerMessage>();
    for (const client of this.clients.all) {
      const query = client.watching;
      if (!query) continue;
      const key = JSON.stringify(query);
      const message = lists.get(key) ?? { type: "token_refresh", query, data: this.services.coinLists.list(query) };
      lists.set(key, message);
      client.sendIfChanged(message);
    }
  }

  private pushPortfolio(userId: string): void {
    const { portfolio } = this.services;
    const clients = this.clients.of(userId);
    if (clients.size === 0) return;
    const [positions, funds] = [portfolio.positionsOf(userId), portfolio.fundsOf(userId)];
    for (const client of clients) {
      client.sendIfChanged({ type: "positions", data: positions });
      client.sendIfChanged({ type: "wallet_funds", data: funds });
    }
  }
}
