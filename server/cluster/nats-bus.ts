import { deserialize, serialize } from "node:v8";
import type { Msg, NatsConnection } from "@nats-io/transport-node";
import { LRUCache } from "lru-cache";
import { nanoid } from "nanoid";
import { type Cancel, type Clock, sleep } from "../../protocol/base/clock";
import { messageOf } from "../../protocol/base/errors";
import { obtain } from "../../protocol/base/obtain";
import { Signal } from "../../protocol/base/signal";
import type { Log } from "../base/log";
import type { Bus } from "./bus";
import { connectToAny, Misconfigured, type NatsServer } from "./nats-connection";

interface Wanted {
  subject: string;
  listener: (message: never) => void;
  cancel?: Cancel;
}

const RETRY_MS = 500;

/** A bus over NATS, which connects again by itself, and cuts up a message that is over the server's limit. */
export class NatsBus implements Bus {
  readonly changed = new Signal();
  private readonly wanted = new Set<Wanted>();
  private readonly unfinished = new LRUCache<string, Uint8Array[]>({ max: 32 });
  private connection: NatsConnection | undefined;
  private closed = false;
  private trouble = "";

  private constructor(
    private readonly servers: readonly NatsServer[],
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  /**
   * Rejects if no server can be used and one has wrong credentials or TLS. Servers that are merely down are waited for.
   */
  static async open(servers: readonly NatsServer[], clock: Clock, log: Log): Promise<NatsBus> {
    const bus = new NatsBus(servers, clock, log);
    await bus.connect().catch((error: unknown) => {
      if (error instanceof Misconfigured) throw error;
    });
    void bus.stayConnected();
    return bus;
  }

  get up(): boolean {
    return this.connection?.isClosed() === false;
  }

  publish(subject: string, message: unknown): void {
    const { connection } = this;
    if (!connection?.info || connection.isClosed()) return;
    const bytes = serialize(message);
    const most = connection.info.max_payload;
    if (bytes.length <= most) return connection.publish(subject, bytes);
    const id = nanoid();
    const count = Math.ceil(bytes.length / most);
    for (let at = 0; at < count; at++)
      connection.publish(subject, bytes.subarray(at * most, (at + 1) * most), { reply: `parts.${count}.${id}` });
  }

  subscribe(subject: string, listener: (message: never) => void): Cancel {
    const wanted: Wanted = { subject, listener };
    this.wanted.add(wanted);
    this.ask(wanted);
    return () => {
      this.wanted.delete(wanted);
      wanted.cancel?.();
    };
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.connection?.flush().catch(() => undefined);
    await this.connection?.close();
  }

  private async connect(): Promise<void> {
    const connection = await connectToAny(this.servers);
    if (this.closed) return connection.close();
    this.connection = connection;
    if (this.trouble) this.log.info("NATS is back");
    this.trouble = "";
    for (const wanted of this.wanted) this.ask(wanted);
    this.changed.emit();
  }

  private async stayConnected(): Promise<void> {
    for (;;) {
      if (this.connection) {
        await this.connection.closed();
        this.connection = undefined;
        this.changed.emit();
      } else await sleep(this.clock, RETRY_MS);
      if (this.closed) return;
      await this.connect().catch((error: unknown) => this.complain(error));
    }
  }

  private complain(error: unknown): void {
    if (this.trouble !== messageOf(error)) this.log.warn({ cause: messageOf(error) }, "NATS cannot be used");
    this.trouble = messageOf(error);
  }

  private ask(wanted: Wanted): void {
    if (!this.connection || !this.up) return;
    const subscription = this.connection.subscribe(wanted.subject, {
      callback: (error, message) => {
        if (error) return this.complain(error);
        try {
          const bytes = this.whole(message);
          if (bytes) wanted.listener(deserialize(bytes) as never);
        } catch (fault) {
          this.log.error({ err: fault }, "could not handle a message from NATS");
        }
      },
    });
    wanted.cancel = () => subscription.unsubscribe();
  }

  private whole({ reply, data }: Msg): Uint8Array | undefined {
    if (!reply) return data;
    const parts = obtain(this.unfinished, reply, () => []);
    if (parts.push(data) < Number(reply.split(".")[1])) return undefined;
    this.unfinished.delete(reply);
    return Buffer.concat(parts);
  }
}
