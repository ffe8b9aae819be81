import { type Cancel, together } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import type { Basics } from "../../base/basics";
import type { Rpc } from "../../chain/rpc";
import type { AccountWatcher } from "../../chain/subscriptions/account-watcher";
import { isoTime } from "../../store/database";
import { CreatorWatch } from "../creators/creator-watch";
import type { AlertPriceParts, AlertPrices } from "./alert-prices";
import type { AlertRunner } from "./alert-runner";
import { type Alert, isOfHolding } from "./alert-state";
import { type CoinState, hidesDeveloper } from "../../market/coins/coin-state";
import type { CoinStore } from "../../market/coins/coin-store";
import type { MarketFeed } from "../../market/feed/market-feed";

export interface AlertWatchParts
  extends Pick<AlertPriceParts, "nodeBudget">, Pick<Basics, "notices" | "clock" | "log"> {
  coins: CoinStore;
  feed: Pick<MarketFeed, "observed">;
  watcher: AccountWatcher;
  spareRpc: Rpc;
}

/** A developer's account is read every 15 s even while the socket is bad. */
const CREATOR_STALE_MS = 20_000;

const BLIND = {
  budget: "The node budget is too low to watch this.",
  stale: "The coin's price is out of date.",
  migrating: "The coin is moving from its curve to a pool, and has no price.",
  unavailable: "No built-in venue trades this coin for SOL.",
  dollars: "The SOL price is unknown, so the market cap is too.",
  unknown: "This coin's developer is not known.",
  unreadable: "Tokens have left the developer's wallet, but the Solana node does not show how.",
  wallet: "The developer's wallet has not been read lately.",
};

/** Watches the developers that alerts wait on, and says of any alert why it cannot see. */
export class AlertWatch {
  private readonly creators: CreatorWatch;

  constructor(
    private readonly parts: AlertWatchParts,
    private readonly runner: AlertRunner,
    private readonly prices: AlertPrices,
  ) {
    const { feed, watcher, spareRpc, clock, log } = parts;
    // No sale depends on these accounts, so they never take a turn from those that one does.
    const unhurried = { watch: watcher.watchUnhurried.bind(watcher) };
    this.creators = new CreatorWatch(
      { prices, feed, watcher: unhurried, rpc: spareRpc, clock, log },
      {
        of: (mint) =>
          this.onDeveloper(mint).map(({ state }) => ({
            fromSlot: state.terms.fromSlot,
            launchedBy: state.progress.launchedBy,
          })),
        onLookedUp: (mint, launchedBy, problem) => {
          for (const alert of this.onDeveloper(mint))
            runner.dispatch(alert, { type: "creatorLookedUp", launchedBy, problem });
        },
        onSale: (mint, slot) => {
          const coin = parts.coins.get(mint);
          if (coin) coin.creatorSeenSelling = true;
          for (const alert of this.onDeveloper(mint)) runner.dispatch(alert, { type: "creatorSold", slot });
        },
      },
    );
  }

  start(): Cancel {
    const { runner, creators } = this;
    this.followBudget();
    return together(
      this.recallSales(),
      creators.start(),
      runner.changed.listen(({ mint }) => creators.update(mint)),
      runner.removed.listen(({ mint }) => creators.update(mint)),
      this.parts.nodeBudget.changed.listen(() => this.followBudget()),
    );
  }

  /** Why a waiting alert could not fire now, or null. */
  blindness(alert: Alert): string | null {
    const { mint, state } = alert;
    const { on } = state.terms.condition;
    const { price, marketCapUsd, isOff } = this.runner.factsOf(alert);
    if (isOff) return null;
    if (this.isGivenUp(alert)) return BLIND.budget;
    if (on === "developerSold") {
      if (hidesDeveloper(this.prices.peek(mint)?.launchpad)) return BLIND.unknown;
      if (state.creatorProblem) return BLIND[state.creatorProblem];
      return this.creators.ageMs(mint) > CREATOR_STALE_MS ? BLIND.wallet : null;
    }
    if (price !== null) return on === "marketCap" && marketCapUsd === null ? BLIND.dollars : null;
    const status = this.prices.peek(mint)?.status;
    return BLIND[status === "migrating" || status === "unavailable" ? status : "stale"];
  }

  /** An alert that has fired watches no more, so after a restart it alone knows of the sale. */
  private recallSales(): Cancel {
    const { coins } = this.parts;
    const sold = new Set(this.runner.all().flatMap(({ mint, state }) => (state.progress.soldAtSlot ? mint : [])));
    const recall = (coin: CoinState): void => void (coin.creatorSeenSelling ||= sold.has(coin.mint));
    coins.all().forEach(recall);
    return coins.added.listen(recall);
  }

  private isGivenUp({ mint, state }: Alert): boolean {
    return !this.prices.isAffordable && (state.terms.condition.on === "developerSold" || !this.prices.isHeld(mint));
  }

  private onDeveloper(mint: Address): Alert[] {
    const { runner, prices } = this;
    if (!prices.isAffordable) return [];
    return runner
      .active(mint)
      .filter((alert) => alert.state.terms.condition.on === "developerSold" && !runner.factsOf(alert).isOff);
  }

  /** Whoever set an alert may have no tab open to see that it is blind, so they are told, at most once a day. */
  private followBudget(): void {
    const { notices, clock } = this.parts;
    const alerts = this.runner.active();
    for (const { mint } of alerts) this.creators.update(mint);
    const blind = alerts.filter((alert) => !isOfHolding(alert) && this.isGivenUp(alert));
    const id = `blind:${isoTime(clock.now()).slice(0, "0000-00-00".length)}`;
    const body = "The node budget is too low to watch them. They see again as it refills, and Automations shows which.";
    for (const userId of new Set(blind.map((alert) => alert.userId)))
      notices.emit({ userId, id, kind: "warning", title: "Some of your alerts are blind", body });
  }
}
