import { shortAddress } from "../../protocol/address";
import type { Clock } from "../../protocol/clock";
import type { Coin, CoinEntry } from "../../protocol/coin";
import type { CoinDetail, Warning } from "../../protocol/coin-detail";
import type { SolPrice } from "../chain/sol-price";
import { isoTime } from "../store/database";
import type { CoinBook } from "./coin-book";
import { CoinGroups } from "./coin-groups";
import { type CoinState, marketCapOf, wholeTally } from "./coin-state";
import { termOf } from "./post-terms";
import type { Prices } from "./prices";
import { type QuoteAsset, quoteAssetOf } from "./quote-assets";
import { riskLevelOf, warningsOf } from "./risk";
import { sharesOf, toPercent, walletsOf } from "./shares";

interface Parts {
  book: CoinBook;
  bySymbol: CoinGroups;
  prices: Pick<Prices, "peek">;
  solPrice: Pick<SolPrice, "usd">;
  clock: Clock;
}

interface View {
  version: number;
  solUsd: number | null;
  madeAt: number;
  coin: Coin;
  warnings: Warning[];
}

const DAY_MS = 86_400_000;
/** A fee can fall, and an earlier coin can come to light, with no change to the coin itself. */
const FRESH_MS = 3_000;

/** How many of the others launched in the day before the coin. */
function countEarlier({ createdAt, launchSlot }: CoinState, others: ReadonlySet<CoinState>): number {
  let count = 0;
  for (const other of others) {
    if (createdAt === null || other.createdAt === null) continue;
    if (other.launchSlot < launchSlot && createdAt - other.createdAt <= DAY_MS) count++;
  }
  return count;
}

/** Coins as clients see them. */
export class CoinViews {
  private readonly views = new WeakMap<CoinState, View>();
  private readonly byCreator: CoinGroups;

  constructor(private readonly parts: Parts) {
    this.byCreator = new CoinGroups(parts.book, ({ creator }) => creator ?? "");
  }

  coin(state: CoinState): Coin {
    return this.view(state).coin;
  }

  entry(state: CoinState): CoinEntry {
    const { mint, name, symbol, launchpad, createdAt } = state;
    return {
      mint,
      name: name || shortAddress(mint),
      symbol: symbol || shortAddress(mint),
      launchpad,
      created_at: createdAt === null ? null : isoTime(createdAt),
      marketCap: this.usd(state, marketCapOf(state)),
    };
  }

  detail(state: CoinState): CoinDetail {
    const { coin, warnings } = this.view(state);
    const basis = wholeTally(state) ? "trades" : state.census ? "accounts" : null;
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
    const { solPrice, clock, prices, bySymbol } = this.parts;
    const [cached, solUsd, now] = [this.views.get(state), solPrice.usd, clock.now()];
    if (cached?.version === state.version && cached.solUsd === solUsd && now - cached.madeAt < FRESH_MS) return cached;

    const shares = sharesOf(state);
    const feeBps = prices.peek(state.mint)?.pool?.feeBps?.();
    const facts = {
      traits: state.traits,
      shares,
      feePercent: feeBps === undefined ? state.feeShare && toPercent(state.feeShare) : feeBps / 100,
      creatorSold: state.tape.creatorSales.length > 0,
      // Believe creates all of its coins with one signer.
      launches: state.launchpad === "believe" ? 1 : 1 + countEarlier(state, this.byCreator.of(state.creator ?? "")),
      earlierWithTicker: countEarlier(state, bySymbol.of(termOf(state.symbol))),
    };
    const warnings = warningsOf(facts);
    const coin: Coin = {
      ...this.entry(state),
      img: state.image,
      stage: state.stage,
      volume: this.usd(state, wholeTally(state)?.volume),
      holders: shares.holders,
      bondingCurveProgress: state.progress === null ? null : toPercent(state.progress),
      devWalletPercent: shares.dev,
      top10Percent: shares.top10,
      bundlePercentage: shares.bundle,
      sniperPercentage: shares.sniper,
      riskLevel: riskLevelOf(warnings, facts),
      warnings: warnings.map(({ text }) => text),
    };
    const view = { version: state.version, solUsd, madeAt: now, coin, warnings };
    this.views.set(state, view);
    return view;
  }
}
