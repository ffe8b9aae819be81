import { nanoid } from "nanoid";
import { type Cancel, type Clock, repeat, together } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import type { Outage } from "../../protocol/instance/outage";
import { OUTAGE_TITLES, refusedInOutage } from "../../protocol/instance/outage-text";
import type { ServerMessage } from "../../protocol/socket";
import { uncertain } from "../api/errors";
import type { SocketHandler, Peer } from "../api/socket/held-socket";
import { refusalOfTrade } from "../api/socket/requests";
import { MINUTE_MS } from "../base/durations";
import type { Log } from "../base/log";
import type { Bus } from "./bus";
import {
  type ActiveBeat,
  apiSubject,
  type Beat,
  BEAT_MS,
  CONNECT_AGAIN,
  engineSubject,
  EVERY_API,
  type HttpReply,
  MOST_MISSED_BEATS,
  type Question,
  type Statement,
  type ToApi,
  type ToEngine,
} from "./messages";

/** Longer than anything that the engine itself waits for. */
const PATIENCE_MS = 90_000;
/** A replay can take minutes, and changes nothing. */
const RESEARCH_PATIENCE_MS = 30 * MINUTE_MS;

/** Names the part of the cluster that is down, for the terminal's notice. */
export class OutageRefusal extends Refusal {
  constructor(private readonly outage: Outage) {
    super("service.unavailable", refusedInOutage(outage));
  }

  override get body(): Refusal["body"] & { outage: Outage } {
    return { ...super.body, outage: this.outage };
  }
}

/** An API process's side of the bus: it follows the active engine, and stands in for it while there is none. */
export class EngineLink {
  /** From the latest engine's heartbeat, since an API process does not hold the bot's token. */
  telegram: ActiveBeat["telegram"] = null;
  private following: { beat: ActiveBeat; api: string; unsubscribe: Cancel } | undefined;
  private readonly missedBeats = { engine: 0, database: Infinity };
  private readonly waiting = new Map<number, (reply?: HttpReply) => void>();
  private readonly sockets = new Map<number, Peer>();
  private serial = 0;

  constructor(
    private readonly bus: Bus,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  get outage(): Outage | undefined {
    if (this.following) return undefined;
    if (!this.bus.up) return "nats";
    return this.missedBeats.database <= MOST_MISSED_BEATS ? "database" : "engine";
  }

  start(): Cancel {
    return together(
      this.bus.subscribe(EVERY_API, (beat: Beat) => this.hear(beat)),
      this.bus.changed.listen(() => this.letGo()),
      repeat(this.clock, BEAT_MS, () => {
        this.missedBeats.database++;
        if (++this.missedBeats.engine > MOST_MISSED_BEATS) this.letGo();
        this.tell({ kind: "beat" });
      }),
      repeat(this.clock, 1_000, () => this.announce()),
      () => this.letGo(),
    );
  }

  nextId(): number {
    return ++this.serial;
  }

  /** Refuses only if nothing can have been done. A write that gets no answer is reported as uncertain instead. */
  async ask(question: Question): Promise<HttpReply> {
    if (this.outage) throw new OutageRefusal(this.outage);
    const id = this.nextId();
    const isResearch = question.kind === "http" && question.request.url.startsWith("/api/research/");
    const cancel = this.clock.after(isResearch ? RESEARCH_PATIENCE_MS : PATIENCE_MS, () => this.waiting.get(id)?.());
    const reply = await new Promise<HttpReply | undefined>((resolve) => {
      this.waiting.set(id, resolve);
      this.tell({ ...question, id });
    });
    cancel();
    this.waiting.delete(id);
    if (reply) return reply;
    const onlyReads = question.kind === "admit" || isResearch || ["GET", "HEAD"].includes(question.request.method);
    throw onlyReads ? new OutageRefusal(this.away()) : uncertain();
  }

  /** For a socket that the engine has admitted. */
  attachSocket(socket: number, peer: Peer): SocketHandler {
    this.sockets.set(socket, peer);
    this.tell({ kind: "opened", socket });
    return {
      receive: (text) => {
        if (!this.sockets.has(socket)) return;
        if (!this.outage) return this.tell({ kind: "frame", socket, text });
        const refusal = refusalOfTrade(text, new OutageRefusal(this.outage));
        if (refusal) peer.send(JSON.stringify(refusal));
      },
      end: () => {
        if (this.sockets.delete(socket)) this.tell({ kind: "closed", socket });
      },
    };
  }

  private away(): Outage {
    return this.outage ?? "engine";
  }

  private tell(message: Statement | (Question & { id: number })): void {
    if (!this.following) return;
    const { beat, api } = this.following;
    this.bus.publish(engineSubject(beat.engine), { ...message, api, heardAt: beat.at } satisfies ToEngine);
  }

  private hear(beat: Beat): void {
    const followed = this.following?.beat;
    if (beat.kind === "standby") this.missedBeats.database = beat.hasDatabase ? Infinity : 0;
    else if (beat.kind === "ended") {
      if (beat.engine === followed?.engine) this.letGo();
    } else if (!followed || beat.epoch >= followed.epoch) {
      this.missedBeats.engine = 0;
      if (this.following && beat.engine === followed?.engine) this.following.beat = beat;
      else this.follow(beat);
    }
  }

  /** A new engine knows nothing of the open sockets, so they are closed. Clients reconnect and subscribe again. */
  private follow(beat: ActiveBeat): void {
    this.letGo();
    for (const peer of this.sockets.values()) peer.close(...CONNECT_AGAIN);
    this.sockets.clear();
    const api = nanoid();
    const receive = (messages: ToApi[]): void => messages.forEach((message) => this.receive(message));
    this.following = { beat, api, unsubscribe: this.bus.subscribe(apiSubject(api), receive) };
    this.telegram = beat.telegram;
    this.missedBeats.database = Infinity;
    this.log.info({ epoch: beat.epoch }, "following an engine");
  }

  private letGo(): void {
    if (!this.following) return;
    this.following.unsubscribe();
    this.following = undefined;
    this.log.warn(OUTAGE_TITLES[this.away()]);
    for (const settle of this.waiting.values()) settle();
    this.announce();
  }

  private announce(): void {
    if (!this.outage) return;
    const text = JSON.stringify({ type: "outage", data: { outage: this.outage } } satisfies ServerMessage);
    for (const peer of this.sockets.values()) peer.send(text);
  }

  private receive(message: ToApi): void {
    if (message.kind === "reply") this.waiting.get(message.id)?.(message.reply);
    else if (message.kind === "close") this.sockets.get(message.socket)?.close(message.code, message.reason);
    else for (const socket of message.sockets) this.sockets.get(socket)?.send(message.text);
  }
}
