import type { Address } from "../../protocol/solana/address";
import type { CoinMarket, StoryCoin } from "../market/coin-story";
import type { CoinState } from "../programs/launchpad";
import {
  amountIn,
  amountOut,
  CURVE_RATES,
  feeOn,
  MIGRATION_FEE,
  netOfFees,
  OPENING_CURVE,
  POOL_TIERS,
  type Rates,
  SUPPLY,
} from "../programs/pump/maths";

/** A curve's are its virtual reserves. They are never changed in place. */
export interface Reserves {
  stage: CoinState["stage"];
  quote: bigint;
  tokens: bigint;
  rates: Rates;
}

/** The part of a curve's virtual reserves that it does not really hold. */
export const UNREAL = {
  quote: OPENING_CURVE.virtualQuote,
  tokens: OPENING_CURVE.virtualTokens - OPENING_CURVE.realTokens,
};

function poolWith(quote: bigint, tokens: bigint): Reserves {
  const marketCap = (quote * SUPPLY) / tokens;
  const tier = POOL_TIERS.findLast((one) => one.marketCap <= marketCap);
  return { stage: "pool", quote, tokens, rates: tier?.rates ?? CURVE_RATES };
}

/** A pump coin as sums alone. It trades as one on the net does, with no transactions, and so thousands of times faster. */
export class ModelCoin implements StoryCoin, CoinMarket {
  readonly kept = false;
  readonly buyers: Address[] = [];
  readonly holdings = new Map<Address, bigint>();
  reserves: Reserves = {
    stage: "curve",
    quote: OPENING_CURVE.virtualQuote,
    tokens: OPENING_CURVE.virtualTokens,
    rates: CURVE_RATES,
  };
  creatorSales = 0;

  constructor(
    readonly mint: Address,
    readonly creator: Address,
  ) {}

  isComplete(): boolean {
    return this.reserves.stage === "complete";
  }

  holding(trader: Address): bigint {
    return this.holdings.get(trader) ?? 0n;
  }

  buy(trader: Address, lamports: bigint): void {
    const { stage, quote, tokens, rates } = this.reserves;
    if (stage === "complete") return;
    const net = netOfFees(lamports, rates);
    const wanted = amountOut(net - 1n, quote, tokens);
    const left = tokens - UNREAL.tokens;
    const completes = stage === "curve" && wanted >= left;
    if (!this.holdings.has(trader)) this.buyers.push(trader);
    if (!completes) return this.swap(trader, net + feeOn(net, rates[0]), wanted);
    this.swap(trader, amountIn(left, quote, tokens), left);
    this.reserves = { ...this.reserves, stage: "complete" };
  }

  sell(trader: Address, sold: bigint): void {
    const { stage, quote, tokens, rates } = this.reserves;
    if (stage === "complete" || sold === 0n) return;
    const gross = amountOut(sold, tokens, quote);
    this.swap(trader, feeOn(gross, rates[0]) - gross, -sold);
    if (trader === this.creator) this.creatorSales++;
  }

  sellOut(trader: Address): void {
    this.sell(trader, this.holding(trader));
  }

  migrate(): void {
    this.reserves = poolWith(this.reserves.quote - UNREAL.quote - MIGRATION_FEE, SUPPLY - OPENING_CURVE.realTokens);
  }

  private swap(trader: Address, quoteIn: bigint, tokensOut: bigint): void {
    const { stage, rates } = this.reserves;
    const quote = this.reserves.quote + quoteIn;
    const tokens = this.reserves.tokens - tokensOut;
    this.reserves = stage === "pool" ? poolWith(quote, tokens) : { stage, quote, tokens, rates };
    this.holdings.set(trader, this.holding(trader) + tokensOut);
  }
}
