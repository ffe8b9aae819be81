import { WebSocket } from "ws";
import type { Cancel, Clock } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import { backOffMs } from "../../../protocol/base/back-off";
import type { Log } from "../../base/log";
import { type NodeError, subscriptionError } from "../nodes/node-error";

export interface Subscription {
  method: `${string}Subscribe`;
  params: unknown[];
  onResult: (result: unknown) => void;
  /** Called each time the node takes the subscription on. Whatever happened before then was missed. */
  onActive?: () => void;
  /** Called each time the node refuses the subscription. It is retried, with growing pauses, until it is cancelled. */
  onRefused?: (cause: NodeError) => void;
}

export interface Subscriptions {
  subscribe(subscription: Subscription): Cancel;
  /** Drops the connection and makes a new one. */
  restart(): void;
  /** The size of each message from the node, which providers charge for. */
  readonly received?: Signal<number>;
}

interface NodeMessage {
  id?: number;
  result?: unknown;
  error?: unknown;
  params?: { subscription: number; result: unknown };
}

const RETRY_MS = { first: 100, most: 5_000 };
/** A node that is limiting us refuses subscriptions too, and only for a while. */
export const askAgainMs = (refusals: number, jitter = 0): number =>
  backOffMs({ first: 500, most: 60_000 }, refusals, jitter);
/** A slot's trades come all at once. Each gets a turn of the event loop, so that an order need not wait for them all. */
const SOCKET_OPTIONS = { handshakeTimeout: 10_000, perMessageDeflate: false, allowSynchronousEvents: false };

const requestOf = ({ method, params }: Subscription): string => JSON.stringify([method, params]);

/** A node's subscription socket, which reconnects and subscribes again by itself. */
export class NodeSocket implements Subscriptions {
  readonly received = new Signal<number>();
  private readonly wanted = new Set<Subscription>();
  private readonly asked = new Map<number, Subscription>();
  /** The same, counted by `requestOf`. Thousands may be renewed at once, so nothing here searches through them. */
  private readonly askedCounts = new Map<string, number>();
  /** A node gives equal subscriptions the same id. */
  private readonly active = new Map<number, Set<Subscription>>();
  private readonly ids = new WeakMap<Subscription, number>();
  private readonly refusals = new WeakMap<Subscription, number>();
  private socket: WebSocket | undefined;
  private connections = 0;
  private lastRequestId = 0;
  private reconnections = 0;
  private cancelRetry: Cancel | undefined;

  constructor(
    /** Tried in turn, each time the connection is lost. */
    private readonly urls: readonly string[],
    private readonly clock: Clock,
    private readonly log: Log,
  ) {
    this.connect();
  }

  subscribe(subscription: Subscription): Cancel {
    this.wanted.add(subscription);
    this.ask(subscription);
    return () => {
      this.wanted.delete(subscription);
      const id = this.ids.get(subscription);
      if (id !== undefined && this.active.get(id)?.delete(subscription)) this.release(id, subscription);
    };
  }

  restart(): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.terminate();
  }

  close(): void {
    const socket = this.socket;
    this.socket = undefined;
    this.cancelRetry?.();
    socket?.terminate();
  }

  private connect(): void {
    const url = this.urls[this.connections++ % this.urls.length] ?? "";
    const socket = new WebSocket(url, SOCKET_OPTIONS);
    this.socket = socket;
    socket.on("open", () => this.wanted.forEach((subscription) => this.ask(subscription)));
    socket.on("message", (frame: Buffer) => this.receive(frame));
    // The error's own text may repeat the address, which can hold a key.
    socket.on("error", (error: NodeJS.ErrnoException) => this.log.debug({ code: error.code }, "node socket failed"));
    socket.on("close", () => {
      this.asked.clear();
      this.askedCounts.clear();
      this.active.clear();
      if (this.socket !== socket) return;
      const waitMs = backOffMs(RETRY_MS, this.reconnections++, this.clock.jitter());
      this.cancelRetry = this.clock.after(waitMs, () => this.connect());
    });
  }

  private send(method: string, params: unknown[]): number | undefined {
    if (this.socket?.readyState !== WebSocket.OPEN) return undefined;
    this.socket.send(JSON.stringify({ jsonrpc: "2.0", id: ++this.lastRequestId, method, params }));
    return this.lastRequestId;
  }

  private ask(subscription: Subscription): void {
    const requestId = this.send(subscription.method, subscription.params);
    if (requestId === undefined) return;
    this.asked.set(requestId, subscription);
    this.countAsked(subscription, 1);
  }

  private countAsked(subscription: Subscription, change: number): void {
    const request = requestOf(subscription);
    const count = (this.askedCounts.get(request) ?? 0) + change;
    if (count > 0) this.askedCounts.set(request, count);
    else this.askedCounts.delete(request);
  }

  private release(id: number, subscription: Subscription): void {
    const { method } = subscription;
    if (this.active.get(id)?.size) return;
    // Do not unsubscribe while an identical request is unanswered, since the node may give it this same id.
    if (this.askedCounts.has(requestOf(subscription))) {
      const socket = this.socket;
      this.clock.after(RETRY_MS.most, () => this.socket === socket && this.release(id, subscription));
      return;
    }
    this.active.delete(id);
    this.send(method.replace("Subscribe", "Unsubscribe"), [id]);
  }

  private receive(frame: Buffer): void {
    this.received.emit(frame.length);
    this.guarded(() => {
      const message = JSON.parse(frame.toString()) as NodeMessage;
      if (!message.params) return this.acknowledge(message);
      this.reconnections = 0;
      const { subscription, result } = message.params;
      for (const { onResult } of this.active.get(subscription) ?? []) this.guarded(() => onResult(result));
    });
  }

  private guarded(handle: () => void): void {
    try {
      handle();
    } catch (error) {
      this.log.warn({ err: error }, "could not handle a message from the node");
    }
  }

  private acknowledge({ id = 0, result, error }: NodeMessage): void {
    const subscription = this.asked.get(id);
    if (!subscription) return;
    this.asked.delete(id);
    this.countAsked(subscription, -1);
    if (typeof result !== "number") return this.refused(subscription, subscriptionError(subscription.method, error));
    if (!this.wanted.has(subscription)) return this.release(result, subscription);
    this.refusals.delete(subscription);
    this.ids.set(subscription, result);
    this.active.set(result, (this.active.get(result) ?? new Set<Subscription>()).add(subscription));
    subscription.onActive?.();
  }

  private refused(subscription: Subscription, cause: NodeError): void {
    if (!this.wanted.has(subscription)) return;
    const refusals = (this.refusals.get(subscription) ?? 0) + 1;
    this.refusals.set(subscription, refusals);
    const socket = this.socket;
    this.clock.after(
      askAgainMs(refusals, this.clock.jitter()),
      () => this.socket === socket && this.wanted.has(subscription) && this.ask(subscription),
    );
    if (refusals === 1)
      this.log.warn({ method: subscription.method, cause: cause.message }, "the node refused a subscription");
    subscription.onRefused?.(cause);
  }
}
