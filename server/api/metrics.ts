import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { type Cancel, repeat, together } from "../../protocol/base/clock";
import { isOnChain, type StoredOrder } from "../execution/order-store";
import type { Services } from "./services";

const COUNT_MS = 1_000;
const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60];

type Sample = [value: number | null | undefined, labels?: Record<string, string>];

const secondsOf = (ms: number | null | undefined): number | undefined =>
  typeof ms === "number" ? ms / 1_000 : undefined;
const secondsBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / 1_000;

/** Prometheus metrics. No label names a user, a wallet or a coin, and paper orders are left out. */
export class Metrics {
  readonly registry = new Registry();
  /** Orders are queued here and counted later, to keep the counting off an order's critical path. */
  private readonly uncounted: StoredOrder[] = [];
  private readonly orders = new Counter({
    name: "mintwire_orders_total",
    help: "Orders that have reached each status.",
    labelNames: ["action", "origin", "status"],
    registers: [this.registry],
  });
  private readonly signing = this.histogram("order_sign_seconds", "From an order's arrival to its signature.");
  private readonly settling = this.histogram("order_settle_seconds", "From an order's signature to its outcome.");
  private readonly requests = this.histogram("http_request_seconds", "API calls.", ["method", "route", "status"]);

  constructor(
    private readonly services: Services,
    countSockets: () => number,
  ) {
    const { version, mode, health, outbox, posts, heartbeat, disk, backups } = services;
    const bySource = (read: (source: ReturnType<typeof posts.sources>[number]) => Sample[0]): Sample[] =>
      posts
        .sources()
        .flatMap((source): Sample[] => (source.state === "off" ? [] : [[read(source), { source: source.name }]]));
    collectDefaultMetrics({ register: this.registry });
    this.gauge("info", "The release and the mode.", ["version", "mode"], () => [[1, { version, mode }]]);
    this.gauge("service_up", "0 while a service is down.", ["service"], () =>
      health.services().map(({ id, state }) => [state === "off" ? null : Number(state !== "down"), { service: id }]),
    );
    this.gauge("orders_pending", "Orders that are sent and not yet settled.", [], () => [
      [outbox.pending().filter(isOnChain).length],
    ]);
    this.gauge("sockets", "Open sockets.", [], () => [[countSockets()]]);
    this.gauge("price_age_seconds", "Since the node was last heard.", [], () => [[secondsOf(heartbeat.ageMs)]]);
    this.gauge("posts_received", "Posts since the start.", ["source"], () => bySource((source) => source.posts));
    this.gauge("post_delay_seconds", "The median time from writing to arrival.", ["source"], () =>
      bySource(({ delayMs }) => secondsOf(delayMs)),
    );
    if (disk) this.gauge("disk_free_bytes", "On the database's disk.", [], () => [[disk.freeBytes]]);
    if (backups)
      this.gauge("last_backup_timestamp_seconds", "0 with none.", [], () => [[secondsOf(backups.lastAt) ?? 0]]);
  }

  start(): Cancel {
    const { outbox, clock } = this.services;
    return together(
      outbox.updated.listen((order) => isOnChain(order) && this.uncounted.push(order)),
      repeat(clock, COUNT_MS, () => this.countOrders()),
    );
  }

  /** Call it once the reply has gone. */
  noteRequest(method: string, route: string, status: number, elapsedMs: number): void {
    this.requests.observe({ method, route, status }, elapsedMs / 1_000);
  }

  text(): Promise<string> {
    this.countOrders();
    return this.registry.metrics();
  }

  private countOrders(): void {
    for (const { action, origin, status, received_at, created_at, settled_at } of this.uncounted.splice(0)) {
      this.orders.inc({ action, origin, status });
      if (status === "pending" && received_at) this.signing.observe(secondsBetween(received_at, created_at));
      if (status !== "refused" && settled_at) this.settling.observe(secondsBetween(created_at, settled_at));
    }
  }

  private histogram(name: string, help: string, labelNames: string[] = []): Histogram {
    return new Histogram({ name: `mintwire_${name}`, help, labelNames, buckets: SECONDS, registers: [this.registry] });
  }

  /** `read` runs on each scrape. An unknown value is left out, never reported as 0. */
  private gauge(name: string, help: string, labelNames: string[], read: () => Sample[]): void {
    const gauge = new Gauge({
      name: `mintwire_${name}`,
      help,
      labelNames,
      registers: [this.registry],
      collect() {
        gauge.reset();
        if (labelNames.length === 0) gauge.remove();
        for (const [value, labels = {}] of read()) if (typeof value === "number") gauge.set(labels, value);
      },
    });
  }
}
