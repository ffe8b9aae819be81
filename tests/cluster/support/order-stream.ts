import { setTimeout as pause } from "node:timers/promises";
import type { apiClient } from "../../support/api-client";

type Client = ReturnType<typeof apiClient>;
/** Undefined when nobody can say what became of the order. */
type Answer = { signature?: string; code?: string } | undefined;
type Send = (id: string) => Promise<Answer>;

const PAUSE_MS = 300;

export const STREAMED_LAMPORTS = 1_000_000n;
const amountLamports = String(STREAMED_LAMPORTS);

const overRest =
  (client: Client, path: string, bodyOf: (id: string) => object): Send =>
  async (id) => {
    const reply = await client.call("POST", path, bodyOf(id)).catch(() => undefined);
    return reply?.body.code === "service.uncertain" ? undefined : reply?.body;
  };

function overSocket(client: Client, orderOf: (id: string) => object): Send {
  let open: Awaited<ReturnType<Client["socket"]>> | undefined;
  return async (id) => {
    if (open?.socket.readyState !== 1) open = await client.socket().catch(() => undefined);
    if (!open) return { code: "not sent" };
    const { socket, send } = open;
    return new Promise((resolve) => {
      const finish = (answer?: Answer) => (socket.off("message", hear).off("close", closed), resolve(answer));
      const closed = () => finish();
      const hear = (frame: unknown) => {
        const { type, data } = JSON.parse(String(frame));
        if (type === "trade_response" && data.tradeId === id) finish(data);
        else if (type === "outage" || type === "error") finish();
      };
      socket.on("message", hear).on("close", closed);
      send("trade", orderOf(id));
    });
  };
}

/** Small buys by REST and by socket through each API process, and withdrawals, as a careful script would send them. */
export class OrderStream {
  /** The signature that each order was answered with. */
  accepted = new Map<string, string>();
  /** Refused at the first try, and so never sent again. */
  refused = new Set<string>();
  unanswered = 0;
  /** The ways of sending that have had nothing accepted since `watchAfresh`. */
  stalled = new Set<Send>();
  private ways: Send[];
  private stopped = false;
  private running: Promise<unknown>;

  constructor(clients: Client[], { mint, walletId, to }: { mint: string; walletId: string; to: string }) {
    const orderOf = (tradeId: string) => ({ tradeId, side: "buy", tokenAddress: mint, amountLamports });
    const withdrawalOf = (withdrawalId: string) => ({ withdrawalId, to, amountLamports });
    const posts = clients.map((client) => overRest(client, "/orders", orderOf));
    const buys = [...posts, ...clients.map((client) => overSocket(client, orderOf))];
    const withdrawals = clients.map((client) => overRest(client, `/wallets/${walletId}/withdrawals`, withdrawalOf));
    this.ways = [...buys, ...withdrawals];
    this.running = Promise.all(
      this.ways.map((send, way) => this.run(send, way, buys.includes(send) ? posts : withdrawals)),
    );
  }

  watchAfresh() {
    this.stalled = new Set(this.ways);
  }

  async stop() {
    this.stopped = true;
    await this.running;
  }

  private async run(send: Send, way: number, again: Send[]) {
    for (let serial = 0; !this.stopped; await pause(PAUSE_MS)) {
      const [id, { stalled }] = [`${way}-${++serial}`, this];
      const answer = await send(id);
      if (answer?.signature) stalled.delete(send);
      else if (answer) this.refused.add(id);
      const signature = answer ? answer.signature : await this.repeat(id, again);
      if (signature) this.accepted.set(id, signature);
    }
  }

  /** Under the same id, through each process in turn. */
  private async repeat(id: string, ways: Send[]) {
    this.unanswered++;
    for (let tries = 0; !this.stopped; await pause(PAUSE_MS)) {
      const answer = await ways[tries++ % ways.length]!(id);
      if (answer && answer.code !== "service.unavailable") return answer.signature;
    }
  }
}
