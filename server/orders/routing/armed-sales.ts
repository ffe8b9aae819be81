import { type Cancel, type Clock, together } from "../../../protocol/base/clock";
import { venueTraits } from "../../../protocol/market/venue-traits";
import { presetTerms } from "../../../protocol/trading/presets";
import type { UserSettings } from "../../accounts/user-settings";
import { attempt, type Log } from "../../base/log";
import { Trickle } from "../../base/trickle";
import { exitLanding, manualLanding } from "../../execution/landing";
import type { Portfolio } from "../../positions/portfolio";
import type { Pool } from "../../venues/venue";
import type { TradingWallet } from "../../wallets/wallets";
import type { SwapTemplates } from "./swap-templates";

interface Parts {
  portfolio: Pick<Portfolio, "priced">;
  swapTemplates: SwapTemplates;
  settings: UserSettings;
  clock: Clock;
  log: Log;
}

/** Keeps an exit and a manual sale built for every priced position. A sale that is not built yet builds itself. */
export class ArmedSales {
  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { portfolio, clock, log } = this.parts;
    const latest = new Map<string, { wallet: TradingWallet; pool: Pool }>();
    // After a start every position is priced at once, and each sale takes a millisecond to build.
    const due = new Trickle<string>(clock, (key) => {
      const position = latest.get(key);
      latest.delete(key);
      return position && attempt(log, "arm a sale", this.arm(position.wallet, position.pool));
    });
    return together(
      portfolio.priced.listen((position) => {
        if (!venueTraits(position.pool.venue).armable) return;
        const key = `${position.wallet.id} ${position.pool.address}`;
        latest.set(key, position);
        due.add(key);
      }),
      () => due.clear(),
    );
  }

  private async arm(wallet: TradingWallet, pool: Pool): Promise<void> {
    const { settings, swapTemplates } = this.parts;
    const saved = await settings.of(wallet.userId);
    const manual = [saved.tradingPreferences, presetTerms(saved, saved.presets.active, "sell")];
    for (const landing of [exitLanding(saved), ...manual.map((terms) => manualLanding(terms, saved))]) {
      await swapTemplates.arm({ wallet, pool, side: "sell", tipped: landing.tip !== undefined });
    }
  }
}
