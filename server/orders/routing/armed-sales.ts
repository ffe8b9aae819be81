import type { Cancel } from "../../../protocol/base/clock";
import { venueTraits } from "../../../protocol/market/venue-traits";
import { presetTerms } from "../../../protocol/trading/presets";
import type { UserSettings } from "../../accounts/user-settings";
import { attempt, type Log } from "../../base/log";
import { exitLanding, manualLanding } from "../../execution/landing";
import type { Portfolio } from "../../positions/portfolio";
import type { Pool } from "../../venues/venue";
import type { TradingWallet } from "../../wallets/wallets";
import type { SwapTemplates } from "./swap-templates";

interface Parts {
  portfolio: Pick<Portfolio, "priced">;
  swapTemplates: SwapTemplates;
  settings: UserSettings;
  log: Log;
}

/** Keeps an exit and a manual sale built for every priced position. */
export class ArmedSales {
  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { portfolio, log } = this.parts;
    return portfolio.priced.listen(({ wallet, pool }) => {
      if (venueTraits(pool.venue).armable) void attempt(log, "arm a sale", this.arm(wallet, pool));
    });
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
