import type { Settings } from "../../../protocol/accounts/settings";
import { type Cancel, together } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import type { UserSettings } from "../../accounts/user-settings";
import { attempt } from "../../base/log";
import type { Heartbeat } from "../../chain/subscriptions/heartbeat";
import type { PositionStore } from "../../positions/position-store";
import { isPaper, type Wallets } from "../../wallets/wallets";
import type { RunnerParts } from "../runner";
import type { AlertList } from "./alert-list";
import { type Alert, isOfHolding } from "./alert-state";
import { newAlert } from "./alert-store";

export interface HoldingAlertParts {
  positionStore: PositionStore;
  wallets: Wallets;
  settings: UserSettings;
  heartbeat: Heartbeat;
}

const CONDITIONS = ["developerSold", "crash"] as const;

/**
 * Gives each coin that a user has bought and still holds one alert of each sort, however many of their wallets hold it.
 * Tokens that only arrived from outside get none.
 */
export class HoldingAlerts {
  /** By user. A tick cannot wait for the database. */
  private readonly choices = new Map<string, Settings["holdingAlerts"]>();

  constructor(
    private readonly parts: HoldingAlertParts & Pick<RunnerParts, "outbox" | "prices" | "clock" | "log">,
    private readonly list: AlertList,
  ) {}

  choicesOf(userId: string): Settings["holdingAlerts"] | undefined {
    return this.choices.get(userId);
  }

  /** The wallet that a holding's alert is about. A real one comes first, so that only what is all paper is marked so. */
  holderOf(alert: Alert): string | undefined {
    const { wallets, positionStore } = this.parts;
    if (!isOfHolding(alert)) return undefined;
    const holders = wallets.of(alert.userId).filter(({ id }) => positionStore.get(id, alert.mint).position?.bought);
    return (holders.find((wallet) => !isPaper(wallet)) ?? holders[0])?.id;
  }

  /** Call it after the stored alerts have been added. */
  async load(): Promise<void> {
    const { wallets, positionStore } = this.parts;
    for (const { userId, mint } of this.list.runner.all()) await this.follow(userId, mint);
    for (const { id, userId } of wallets.all())
      for (const { mint, position } of positionStore.openIn(id)) if (position?.bought) await this.follow(userId, mint);
  }

  start(): Cancel {
    const { wallets, positionStore, settings, outbox, log } = this.parts;
    const follow = (userId: string, mint: Address): void =>
      void attempt(log, "set a holding's alerts", this.follow(userId, mint));
    return together(
      positionStore.changed.listen(({ walletId, mint }) => {
        const wallet = wallets.get(walletId);
        if (wallet) follow(wallet.userId, mint);
      }),
      wallets.removed.listen(({ id, userId }) => positionStore.openIn(id).forEach(({ mint }) => follow(userId, mint))),
      settings.changed.listen((userId) => void attempt(log, "read the alerts' settings", this.rereadChoices(userId))),
      outbox.updated.listen(({ action, status, user_id, mint }) => {
        if (action !== "buy" || status !== "filled") return;
        const { list } = this;
        for (const alert of list.on(user_id, mint)) list.runner.dispatch(alert, { type: "bought" });
      }),
    );
  }

  private async readChoices(userId: string): Promise<void> {
    this.choices.set(userId, (await this.parts.settings.of(userId)).holdingAlerts);
  }

  private async rereadChoices(userId: string): Promise<void> {
    await this.readChoices(userId);
    const { list } = this;
    for (const alert of list.of(userId).filter(isOfHolding)) list.runner.markChanged(alert);
  }

  private async follow(userId: string, mint: Address): Promise<void> {
    const { wallets, positionStore, prices, heartbeat, clock } = this.parts;
    await this.readChoices(userId);
    const { list } = this;
    const known = list.on(userId, mint).filter(isOfHolding);
    const [first] = wallets
      .of(userId)
      .flatMap(({ id }) => {
        const { position, lastTradeSlot } = positionStore.get(id, mint);
        return position?.bought ? { ...position, since: position.boughtAt ?? position.openedAt, lastTradeSlot } : [];
      })
      .sort((a, b) => a.since.localeCompare(b.since));
    if (!first) return known.forEach((alert) => list.forget(alert));

    // The entry price holds the venue's fee, which at a launch can be large, so it is only a stand-in.
    const price = prices.peek(mint)?.pool?.price ?? Number(first.entryCost) / Number(first.bought);
    // A paper fill has no slot.
    const fromSlot = first.lastTradeSlot || (heartbeat.slot ?? 0);
    const createdAt = first.since;
    for (const on of CONDITIONS) {
      if (known.some(({ state }) => state.terms.condition.on === on)) continue;
      const terms = {
        id: `${on}:${mint}:${createdAt}`,
        request: null,
        condition: { on },
        symbol: null,
        fromSlot,
        createdAt,
      };
      const alert = newAlert({ userId, mint }, terms, { status: "waiting" }, clock);
      list.add(alert);
      list.runner.dispatch(alert, { type: "held", price });
    }
  }
}
