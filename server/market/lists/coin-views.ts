import type { Clock } from "../../../protocol/base/clock";
import type { Coin, CoinEntry } from "../../../protocol/market/coin";
import type { CoinDetail, Warning } from "../../../protocol/market/coin-detail";
import { shortAddress } from "../../../protocol/solana/address";
import { DAY_MS, unixSeconds } from "../../base/durations";
import type { SolPrice } from "../../chain/sol-price";
import { isoTime } from "../../store/database";
import { CoinGroups } from "../coins/coin-groups";
import {
  type CoinState,
  creatorHasSold,
  developerOf,
  hasPlainMint,
  marketCapOf,
  wholeTally,
} from "../coins/coin-state";
import type { CoinStore } from "../coins/coin-store";
import { type QuoteAsset, quoteAssetOf } from "../coins/quote-assets";
import { NO_POWERS } from "../risk/mint-traits";
import { riskLevelOf, warningsOf } from "../risk/risk";
import { type Shares, sharesOf, toPercent, walletsOf } from "../risk/shares";
import type { ListPrices } from "./list-prices";
import { recentFiguresOf } from "./recent-figures";

interface Parts {
  coinStore: CoinStore;
  bySymbol: CoinGroups;
  listPrices: Pick<ListPrices, "isCurrent" | "curveHeardSince">;
  solPrice: Pick<SolPrice, "usd">;
  clock: Clock;
}

interface View {
  version: number;
  solUsd: number | null;
  madeAt: number;
  coin: Coin;
  warnings: Warning[];
  lastKnown?: Coin;
  /** With the figures of the last moments, which change by the second. Filters do not need them. */
  shown?: { second: number; coin: Coin };
}

/** A fee can fall, and an earlier coin can come to light, with no change to the coin itself. */
const FRESH_MS = 3_000;
/** A list is sent many times a second, so a longer link is given only in the coin's details. */
const LONGEST_LINK = 200;

/** How many of the others launched in the day before the coin. */
function countEarlier({ createdAt, launchSlot }: CoinState, others: ReadonlySet<CoinState>): number {
  let count = 0;
  for (const other of others) {
    if (createdAt === null || other.createdAt === null) continue;
    if (other.launchSlot < launchSlot && createdAt - other.createdAt <= DAY_MS) count++;
  }
  return count;
}

type ShareFigures = Pick<
  Coin,
  "holders" | "devWalletPercent" | "top10Percent" | "bundlePercentage" | "sniperPercentage"
>;

const figuresOf = ({ holders, dev, top10, bundle, sniper }: Shares): ShareFigures => ({
  holders,
  devWalletPercent: dev,
  top10Percent: top10,
  bundlePercentage: bundle,
  sniperPercentage: sniper,
});

/** Coins as clients see them. */
export class CoinViews {
  private readonly views = new WeakMap<CoinState, View>();
  readonly byCreator: CoinGroups;

  constructor(private readonly parts: Parts) {
    this.byCreator = new CoinGroups(parts.coinStore, ({ creator }) => creator ?? "");
  }

  coin(state: CoinState): Coin {
    const { listPrices, clock } = this.parts;
    const view = this.view(state);
    const now = unixSeconds(clock.now());
    if (view.shown?.second !== now) {
      const { unit, usd } = this.quoteOf(state);
      const context = { now, curveHeardSince: listPrices.curveHeardSince(state), usdPerUnit: usd && usd / unit };
      view.shown = { second: now, coin: Object.assign({ ...view.coin }, recentFiguresOf(state, context)) };
    }
    return view.shown.coin;
  }

  /**
   * The coin with its last known figures, though trades may have been missed since. For filtering only, not for
   * display.
   */
  lastKnown(state: CoinState): Coin {
    const view = this.view(state);
    return (view.lastKnown ??= {
      ...view.coin,
      ...figuresOf(sharesOf(state, state.tally)),
      marketCap: this.usd(state, marketCapOf(state)),
      volume: this.usd(state, state.tally?.volume),
    });
  }

  entry(state: CoinState): CoinEntry {
    const { mint, name, symbol, launchpad, createdAt } = state;
    return {
      mint,
      name: name || shortAddress(mint),
      symbol: symbol || shortAddress(mint),
      launchpad,
      created_at: createdAt === null ? null : isoTime(createdAt),
      marketCap: this.parts.listPrices.isCurrent(state) ? this.usd(state, marketCapOf(state)) : null,
    };
  }

  detail(state: CoinState): CoinDetail {
    const coin = this.coin(state);
    const { warnings } = this.view(state);
    const basis = wholeTally(state) ? "trades" : state.holderSnapshot ? "accounts" : null;
    const { description = "", links = [] } = state.claims ?? {};
    return { coin, creator: state.creator, warnings, wallets: walletsOf(state), basis, description, links };
  }

  quoteOf({ quoteMint }: CoinState): QuoteAsset {
    return quoteAssetOf(quoteMint, this.parts.solPrice.usd);
  }

  /** Takes raw units of the coin's quote asset. */
  usd(state: CoinState, amount: number | null | undefined): number | null {
    const { unit, usd } = this.quoteOf(state);
    return usd === null || amount === null || amount === undefined ? null : Math.round((amount / unit) * usd);
  }

  private view(state: CoinState): View {
    const { solPrice, clock, listPrices, bySymbol } = this.parts;
    const cached = this.views.get(state);
    const solUsd = solPrice.usd;
    const now = clock.monotonic();
    if (cached?.version === state.version && cached.solUsd === solUsd && now - cached.madeAt < FRESH_MS) return cached;

    const shares = sharesOf(state);
    const feeBps = state.pool?.venue === state.venue ? state.pool.feeBps?.() : undefined;
    const facts = {
      traits: state.traits ?? (hasPlainMint(state) ? NO_POWERS : null),
      shares,
      feePercent: feeBps === undefined ? state.feeShare && toPercent(state.feeShare) : feeBps / 100,
      mayhem: state.mayhem,
      creatorSold: creatorHasSold(state) === true,
      launches: 1 + countEarlier(state, this.byCreator.of(developerOf(state) ?? "")),
      earlierWithTicker: countEarlier(state, bySymbol.of(bySymbol.keyOf(state))),
    };
    const warnings = warningsOf(facts);
    const entry = this.entry(state);
    // Each field is named, since V8 is many times slower to build an object that has others spread into it.
    const coin: Coin = {
      mint: entry.mint,
      name: entry.name,
      symbol: entry.symbol,
      launchpad: entry.launchpad,
      created_at: entry.created_at,
      marketCap: entry.marketCap,
      img: state.image,
      developer: developerOf(state),
      stage: state.stage,
      volume: this.usd(state, wholeTally(state)?.volume),
      liquidity: entry.marketCap === null ? null : this.usd(state, state.liquidity),
      change30s: null,
      netInflow30s: null,
      buys30s: null,
      sells30s: null,
      sparkline: null,
      bondingCurveProgress:
        state.progress === null || (state.stage === "curve" && !listPrices.isCurrent(state))
          ? null
          : toPercent(state.progress),
      holders: shares.holders,
      devWalletPercent: shares.dev,
      top10Percent: shares.top10,
      bundlePercentage: shares.bundle,
      sniperPercentage: shares.sniper,
      riskLevel: riskLevelOf(warnings, facts),
      warnings: warnings.map(({ text }) => text),
      flags: warnings.map(({ kind, level }) => ({ kind, level })),
      links: state.claims?.links.filter(({ url }) => url.length <= LONGEST_LINK) ?? [],
    };
    const view = { version: state.version, solUsd, madeAt: now, coin, warnings };
    this.views.set(state, view);
    return view;
  }
}
