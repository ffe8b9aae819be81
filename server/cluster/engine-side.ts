import type { FastifyInstance, InjectOptions } from "fastify";
import { LRUCache } from "lru-cache";
import { nanoid } from "nanoid";
import { type Cancel, repeat, together } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import type { Caller } from "../accounts/caller";
import { identify } from "../api/api";
import { toRefusal } from "../api/errors";
import type { Services } from "../api/services";
import type { SocketHandler } from "../api/socket/held-socket";
import type { Bus } from "./bus";
import {
  apiSubject,
  type Beat,
  BEAT_MS,
  CONNECT_AGAIN,
  engineSubject,
  EVERY_API,
  type HttpReply,
  MOST_MISSED_BEATS,
  type Question,
  type ToApi,
  type ToEngine,
} from "./messages";

/** An order that a frozen engine or bus has delayed for this long is refused. */
const LATE_MS = 10_000;

/** An API process, as the engine knows it. */
class RemoteApi {
  readonly admitted = new LRUCache<number, Caller>({ max: 5_000 });
  readonly sockets = new Map<number, SocketHandler>();
  missedBeats = 0;
  private outgoing: ToApi[] = [];

  constructor(private readonly publish: (messages: ToApi[]) => void) {}

  /** Everything sent in one turn of the event loop goes as one message. */
  tell(message: ToApi): void {
    if (this.outgoing.push(message) > 1) return;
    queueMicrotask(() => this.publish(this.outgoing.splice(0)));
  }

  /** The same text for many sockets crosses the bus once, with a list of the sockets. */
  send(socket: number, text: string): void {
    const last = this.outgoing.at(-1);
    if (last?.kind === "send" && last.text === text) last.sockets.push(socket);
    else this.tell({ kind: "send", sockets: [socket], text });
  }

  close(socket: number, code: number, reason: string): void {
    this.tell({ kind: "close", socket, code, reason });
    this.forget(socket);
  }

  forget(socket: number): void {
    this.sockets.get(socket)?.end();
    this.sockets.delete(socket);
  }

  closeAll(): void {
    for (const socket of this.sockets.keys()) this.close(socket, ...CONNECT_AGAIN);
  }
}

/** Serves the active engine's routes and sockets to the API processes, for as long as the bus stays up. */
class Service {
  private readonly id = nanoid();
  private readonly apis = new Map<string, RemoteApi>();

  constructor(
    private readonly app: FastifyInstance,
    private readonly services: Services,
    private readonly bus: Bus,
    private readonly epoch: number,
  ) {}

  start(): Cancel {
    const { bus, id } = this;
    const stop = together(
      bus.subscribe(engineSubject(id), (message: ToEngine) => this.receive(message)),
      repeat(this.services.clock, BEAT_MS, () => this.beat()),
    );
    this.beat();
    return () => {
      stop();
      // The sockets stay open at the API processes, which tell them of the outage.
      for (const api of this.apis.values()) for (const socket of api.sockets.keys()) api.forget(socket);
      bus.publish(EVERY_API, { kind: "ended", engine: id } satisfies Beat);
    };
  }

  private beat(): void {
    const { id: engine, epoch, services } = this;
    const beat: Beat = {
      kind: "active",
      engine,
      epoch,
      at: services.clock.monotonic(),
      telegram: services.telegram.method,
    };
    this.bus.publish(EVERY_API, beat);
    for (const [id, api] of this.apis) {
      if (++api.missedBeats <= MOST_MISSED_BEATS) continue;
      api.closeAll();
      this.apis.delete(id);
    }
  }

  private receive(message: ToEngine): void {
    const api =
      this.apis.get(message.api) ?? new RemoteApi((messages) => this.bus.publish(apiSubject(message.api), messages));
    this.apis.set(message.api, api);
    api.missedBeats = 0;
    const late = this.services.clock.monotonic() - message.heardAt > LATE_MS;
    switch (message.kind) {
      case "beat":
        return;
      case "opened":
        return this.open(api, message.socket);
      case "closed":
        return api.forget(message.socket);
      case "frame":
        if (late || !api.sockets.has(message.socket)) return api.close(message.socket, ...CONNECT_AGAIN);
        return api.sockets.get(message.socket)?.receive(message.text);
      default:
        void this.answer(api, message, late).then((reply) => api.tell({ kind: "reply", id: message.id, reply }));
    }
  }

  private open(api: RemoteApi, socket: number): void {
    const caller = api.admitted.get(socket);
    if (!caller) return api.close(socket, ...CONNECT_AGAIN);
    api.admitted.delete(socket);
    const conversation = this.app.attachSocket(caller, {
      send: (text) => api.send(socket, text),
      close: (code, reason) => api.close(socket, code, reason),
    });
    api.sockets.set(socket, conversation);
  }

  private async answer(api: RemoteApi, question: Question, late: boolean): Promise<HttpReply> {
    try {
      if (late) throw new Refusal("service.unavailable", "This request came too late, and was not carried out.");
      if (question.kind === "admit") {
        api.admitted.set(question.socket, await identify(this.services, question.token));
        return { status: 101, headers: {}, body: Buffer.alloc(0) };
      }
      const { statusCode, headers, rawPayload } = await this.app.inject(question.request as InjectOptions);
      return { status: statusCode, headers, body: rawPayload };
    } catch (error) {
      const { status, body } = toRefusal(error, this.services.log);
      return { status, headers: { "content-type": "application/json" }, body: Buffer.from(JSON.stringify(body)) };
    }
  }
}

export function serveOnBus(app: FastifyInstance, services: Services, bus: Bus, epoch: number): Cancel {
  const serve = (): Cancel => new Service(app, services, bus, epoch).start();
  let stop = serve();
  const stopListening = bus.changed.listen(() => {
    stop();
    stop = serve();
  });
  return together(stopListening, () => stop());
}
