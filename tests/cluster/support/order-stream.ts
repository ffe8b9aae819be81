import { setTimeout as pause } from "node:timers/promises";
import type { apiClient } from "../../support/api-client";

type Client = ReturnType<typeof apiClient>;
/** Undefined when nobody can say what became of the order. */
type Answer = { signature?: string; code?: string } | undefined;
type Send = (order: { tradeId: string }) => Promise<Answer>;

const PAUSE_MS = 300;

const overRest =
  (client: Client): Send =>
  async (order) => {
    const reply = await client.call("POST", "/orders", order).catch(() => undefined);
    return reply?.body.code === "service.uncertain" ? undefined : reply?.body;
  };

function overSocket(client: Client): Send {
  let open: Awaited<ReturnType<Client["socket"]>> | undefined;
  return async (order) => {
    if (open?.socket.readyState !== 1) open = await client.socket().catch(() => undefined);
    if (!open) return { code: "not sent" };
    const { socket, send } = open;
    return new Promise((resolve) => {
      const finish = (answer?: Answer) => (socket.off("message", hear).off("close", closed), resolve(answer));
      const closed = () => finish();
      const hear = (frame: unknown) => {
        const { type, data } = JSON.parse(String(frame));
        if (type === "trade_response" && data.tradeId === order.tradeId) finish(data);
        else if (type === "outage" || type === "error") finish();
      };
      socket.on("message", hear).on("close", closed);
      send("trade", order);
    });
  };
}

/** Small buys by REST and by socket through each API process, as a careful script would place them. */
export class OrderStream {
  /** The signature that each order was answered with. */
  accepted = new Map<string, string>();
  /** Refused at the first try, and so never sent again. */
  refused = new Set<string>();
  unanswered = 0;
  acceptedBy = new Set<Send>();
  private stopped = false;
  private running: Promise<unknown>;

  constructor(
    private clients: Client[],
    private mint: string,
  ) {
    const ways = clients.flatMap((client) => [overRest(client), overSocket(client)]);
    this.running = Promise.all(ways.map((send, way) => this.run(send, way)));
  }

  async stop() {
    this.stopped = true;
    await this.running;
  }

  private async run(send: Send, way: number) {
    for (let serial = 0; !this.stopped; await pause(PAUSE_MS)) {
      const order = { tradeId: `${way}-${++serial}`, side: "buy", tokenAddress: this.mint, amountLamports: "1000000" };
      const answer = await send(order);
      if (answer?.signature) this.acceptedBy.add(send);
      else if (answer) this.refused.add(order.tradeId);
      const signature = answer ? answer.signature : await this.repeat(order);
      if (signature) this.accepted.set(order.tradeId, signature);
    }
  }

  /** Under the same id, through each process in turn. */
  private async repeat(order: { tradeId: string }) {
    this.unanswered++;
    for (let tries = 0; !this.stopped; await pause(PAUSE_MS)) {
      const answer = await overRest(this.clients[tries++ % this.clients.length]!)(order);
      if (answer && answer.code !== "service.unavailable") return answer.signature;
    }
  }
}
