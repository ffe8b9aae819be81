import { type Cancel, repeat, together } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import {
  type AlertCondition,
  type AlertRequest,
  alertRequestSchema,
  type CoinAlert,
  coinAlertSchema,
} from "../../../protocol/trading/coin-alert";
import { DAY_MS } from "../../base/durations";
import type { TradableCoin } from "../../market/prices/prices";
import { isoTime } from "../../store/database";
import { venueById } from "../../venues";
import type { AutomationKind, Placement } from "../kind";
import { marketCapUsd } from "../resting/resting-runner";
import type { RunnerParts } from "../runner";
import type { UnreadableRows } from "../../store/unreadable-rows";
import { AlertList } from "./alert-list";
import { type AlertPriceParts, AlertPrices } from "./alert-prices";
import { type AlertRunner, type AlertRunnerParts, createAlertRunner, namesOf } from "./alert-runner";
import { type Alert, expiryOf, isOfHolding, isWaiting } from "./alert-state";
import { automationId, loadAlerts, newAlert, writeAlert } from "./alert-store";
import { AlertWatch, type AlertWatchParts } from "./alert-watch";
import { type AuthorAlertParts, watchAuthors } from "./author-alerts";
import { type HoldingAlertParts, HoldingAlerts } from "./holding-alerts";

type Parts = AlertRunnerParts &
  AlertPriceParts &
  AlertWatchParts &
  HoldingAlertParts &
  AuthorAlertParts & { unreadable: UnreadableRows };

const TICK_MS = 1_000;
const MOST_WAITING = 30;
/** Over all users, since each may cost a subscription. */
const MOST_COINS = 200;
const ENDED_KEPT = 20;
/** A new alert needs a moment to read what it watches, and is not called blind for that. */
const STARTING_MS = 3_000;

function conditionOf(request: AlertRequest, coin: TradableCoin, solUsd: number | null): AlertCondition {
  if (request.on === "migration" && venueById(coin.pool.venue)?.stage !== "curve")
    throw new Refusal("alert.conflict", "This coin is not on a curve, so it has no migration to wait for.");
  if (request.on === "migration" || request.on === "developerSold") return { on: request.on };
  const now = marketCapUsd(coin, solUsd);
  if (now === null) throw new Refusal("chain.unavailable", "The SOL price is unknown, so the market cap is too.");
  const wanted =
    request.on === "move"
      ? { marketCapUsd: now * (1 + request.percent / 100), movePercent: request.percent }
      : { marketCapUsd: request.marketCapUsd };
  return { on: "marketCap", ...wanted, direction: wanted.marketCapUsd > now ? "above" : "below" };
}

/** Sets, cancels and lists users' alerts on coins. */
export class CoinAlerts implements AutomationKind {
  readonly runner: AlertRunner;
  readonly placement: Placement<AlertRequest, CoinAlert> = {
    path: "alerts",
    requestSchema: alertRequestSchema,
    placedSchema: coinAlertSchema,
    place: (userId, request) => this.place(userId, request),
    list: (userId) => this.viewOf(userId).alerts,
    cancel: (userId, id) => this.cancel(userId, id),
  };
  private readonly prices: AlertPrices;
  private readonly list: AlertList;
  private readonly holdings: HoldingAlerts;
  private readonly watch: AlertWatch;
  /** Those that users have set, as against their holdings' own. */
  private readonly placed = new Set<Alert>();

  constructor(
    private readonly parts: Parts,
    private readonly runnerParts: RunnerParts,
  ) {
    const { db, solPrice, namesakes, positionStore, wallets, settings, heartbeat } = parts;
    const { outbox, prices, clock, log } = runnerParts;
    this.prices = new AlertPrices(parts);
    this.runner = createAlertRunner(
      {
        db,
        solPrice,
        namesakes,
        alertPrices: this.prices,
        choicesOf: (userId) => this.holdings.choicesOf(userId),
        holderOf: (alert) => this.holdings.holderOf(alert),
      },
      runnerParts,
    );
    this.list = new AlertList(this.runner);
    this.holdings = new HoldingAlerts(
      { positionStore, wallets, settings, heartbeat, outbox, prices, clock, log },
      this.list,
    );
    this.watch = new AlertWatch(parts, this.runner, this.prices);
  }

  async load(): Promise<void> {
    const { db, unreadable, clock } = this.parts;
    for (const alert of await loadAlerts(db, unreadable, clock)) this.add(alert);
    await this.holdings.load();
  }

  /** An alert trades nothing, so at worst one is told twice. */
  afterRestore(): Promise<void> {
    return Promise.resolve();
  }

  start(): Cancel {
    const { prices, runner, watch, holdings } = this;
    this.followPrices();
    return together(
      prices.start(),
      runner.start(),
      watch.start(),
      holdings.start(),
      watchAuthors(this.parts),
      repeat(this.parts.clock, TICK_MS, () => this.review()),
    );
  }

  viewOf(userId: string): { alerts: CoinAlert[] } {
    const alerts = this.list.of(userId).reverse();
    const waiting = alerts.filter((alert) => isWaiting(alert) && (!isOfHolding(alert) || this.blindness(alert)));
    const ended = alerts
      .filter((alert) => !isWaiting(alert) && !isOfHolding(alert))
      .sort((a, b) => (b.state.progress.endedAt ?? 0) - (a.state.progress.endedAt ?? 0));
    return { alerts: [...waiting, ...ended].map((alert) => this.view(alert)) };
  }

  /** The same request again returns the alert that it set. */
  place(userId: string, request: AlertRequest): Promise<CoinAlert> {
    return this.runnerParts.outbox.inTurn(`alerts of ${userId}`, async () => {
      const { db, solPrice, spareRpc, clock } = this.parts;
      const { id, tokenAddress: mint } = request;
      const known = this.runner.get(automationId(userId, id));
      if (known && JSON.stringify(known.state.terms.request) !== JSON.stringify(request))
        throw new Refusal("alert.conflict", "That id already belongs to a different alert.");
      if (known) return this.view(known);
      this.requireRoom(userId, mint);

      const coin = await this.prices.current(mint);
      const condition = conditionOf(request, coin, solPrice.usd);
      const fromSlot = condition.on === "developerSold" ? (await spareRpc.accounts([mint])).slot : 0;
      const symbol = coin.mint.label?.symbol ?? null;
      const terms = { id, request, condition, symbol, fromSlot, createdAt: isoTime(clock.now()) };
      const alert = newAlert({ userId, mint }, terms, { status: "waiting" }, clock);
      await writeAlert(db, alert.state);
      this.add(alert);
      this.followPrices();
      this.forgetOldest(userId);
      return this.view(alert);
    });
  }

  async cancel(userId: string, id: string): Promise<CoinAlert> {
    const alert = this.runner.get(automationId(userId, id));
    if (!alert) throw new Refusal("alert.unknown", "You have no alert with that id.");
    if (isOfHolding(alert)) throw new Refusal("alert.conflict", "A holding's own alerts are turned off in Settings.");
    this.runner.dispatch(alert, { type: "cancelled", now: this.parts.clock.now() });
    await this.runner.save();
    return this.view(alert);
  }

  private add(alert: Alert): void {
    if (!isOfHolding(alert)) this.placed.add(alert);
    this.list.add(alert);
  }

  private forget(alert: Alert): void {
    this.placed.delete(alert);
    this.list.forget(alert);
  }

  private forgetOldest(userId: string): void {
    const ended = this.list.of(userId).filter((alert) => this.placed.has(alert) && !isWaiting(alert));
    for (const alert of ended.slice(0, -ENDED_KEPT)) this.forget(alert);
  }

  /** Nothing signals that an alert has expired, or that the SOL price has moved. */
  private review(): void {
    const now = this.parts.clock.now();
    for (const alert of this.placed) {
      if (isWaiting(alert)) this.runner.tick(alert);
      else if (now - (alert.state.progress.endedAt ?? 0) > DAY_MS) this.forget(alert);
    }
    this.followPrices();
  }

  private followPrices(): void {
    this.prices.followOnly([...this.placed].filter(isWaiting).map(({ mint }) => mint));
  }

  private requireRoom(userId: string, mint: string): void {
    const waiting = [...this.placed].filter(isWaiting);
    if (waiting.filter((alert) => alert.userId === userId).length >= MOST_WAITING)
      throw new Refusal("alert.limit", `You already have ${MOST_WAITING} alerts. Cancel one in Automations.`);
    if (new Set([mint, ...waiting.map((alert) => alert.mint)]).size > MOST_COINS)
      throw new Refusal("alert.limit", `This server already has alerts on ${MOST_COINS} coins.`);
  }

  private blindness(alert: Alert): string | null {
    const isStarting = this.runner.msSince(alert, alert.state.terms.createdAt) < STARTING_MS;
    return !isWaiting(alert) || (isStarting && this.prices.isAffordable) ? null : this.watch.blindness(alert);
  }

  private view(alert: Alert): CoinAlert {
    const { terms, progress } = alert.state;
    const cap = isWaiting(alert) ? this.runner.factsOf(alert).marketCapUsd : null;
    return {
      id: terms.id,
      ...namesOf(alert, this.prices, this.parts.namesakes),
      condition: terms.condition,
      status: progress.status,
      blind: this.blindness(alert),
      currentMarketCapUsd: cap && Math.round(cap),
      createdAt: terms.createdAt,
      expiresAt: isOfHolding(alert) ? null : isoTime(expiryOf(terms)),
      endedAt: progress.endedAt === undefined ? null : isoTime(progress.endedAt),
    };
  }
}
