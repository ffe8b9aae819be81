import type { Coin, Link } from "../../protocol/market/coin";
import type { Address } from "../../protocol/solana/address";
import { CoinStory, SNIPER_SLOTS } from "../market/coin-story";
import { SOL } from "../market/crowd";
import { inventCreator, type Plot } from "../market/regulars";
import { SUPPLY } from "../programs/pump/maths";
import type { Random } from "../random";
import { ModelCoin, type Reserves } from "./model-coin";

type Share = "devWalletPercent" | "top10Percent" | "bundlePercentage" | "sniperPercentage";
export type CoinFigures = Pick<
  Coin,
  "mint" | "symbol" | "developer" | "created_at" | "marketCap" | "holders" | Share
> & {
  link: Link;
};

/** What a server that was running would have heard, and when, in Unix milliseconds. */
export type News = { at: number } & (
  | { is: "coins"; coins: CoinFigures[] }
  | { is: "pool"; mint: Address; reserves: Reserves | "gap" }
  | { is: "creatorSold"; mint: Address }
  | { is: "deleted" }
);

export interface PastLaunch {
  symbol: string;
  plot: Plot;
  /** Counted from the post's. A coin that came first is one whose address the post gives. */
  slot: number;
}

export const PAST_SOL_USD = 150;
/** A server links a coin to the post that it cites once it has fetched the metadata. */
const LINKING_SLOTS = 2;

const percentOf = (holdings: bigint[]): number =>
  Number((holdings.reduce((total, held) => total + held, 0n) * 10_000n) / SUPPLY) / 100;

/** One coin of a past post. It follows the same story as a coin of the seeded market. */
export class PastCoin {
  readonly model: ModelCoin;
  readonly linkedSlot: number;
  private readonly story: CoinStory<ModelCoin>;
  private createdAt = "";
  /** How many wallets had bought by the end of its launch slot, and by the end of the snipers' slots. */
  private bundled = 0;
  private sniped: number | undefined;
  private told: { reserves?: Reserves | "gap"; creatorSales: number } = { creatorSales: 0 };

  constructor(
    random: Random,
    private readonly launch: PastLaunch,
  ) {
    this.model = new ModelCoin(random.address(), inventCreator(random, launch.plot));
    this.story = new CoinStory(this.model, random, this.model, launch.plot);
    this.linkedSlot = launch.slot < 0 ? 0 : launch.slot + LINKING_SLOTS;
  }

  step(slot: number, at: number): void {
    const age = slot - this.launch.slot;
    if (age < 0 || this.story.ended) return;
    this.story.step();
    if (age === 0) this.createdAt = new Date(at).toISOString();
    if (age === 0) this.bundled = this.model.buyers.length;
    if (age === SNIPER_SLOTS) this.sniped = this.model.buyers.length;
  }

  figures(): CoinFigures {
    const { model, launch, bundled, sniped } = this;
    const { mint, creator, buyers, holdings, reserves } = model;
    const heldBy = (wallets: Address[]): number => percentOf(wallets.map((wallet) => model.holding(wallet)));
    const largestFirst = [...holdings.values()].filter(Boolean).sort((a, b) => (a < b ? 1 : -1));
    return {
      mint,
      symbol: launch.symbol,
      developer: creator,
      created_at: this.createdAt,
      link: launch.slot < 0 ? "address" : "citation",
      marketCap: Math.round((Number((reserves.quote * SUPPLY) / reserves.tokens) / SOL) * PAST_SOL_USD),
      holders: largestFirst.length,
      devWalletPercent: heldBy([creator]),
      top10Percent: percentOf(largestFirst.slice(0, 10)),
      // The creator is the first buyer.
      bundlePercentage: heldBy(buyers.slice(1, bundled)),
      sniperPercentage: sniped === undefined ? null : heldBy(buyers.slice(bundled, sniped)),
    };
  }

  /** Adds whatever has changed since it was last asked. */
  tell(news: News[], at: number, isInGap: boolean): void {
    const { mint, creatorSales } = this.model;
    const reserves = isInGap ? "gap" : this.model.reserves;
    if (reserves === this.told.reserves) return;
    news.push({ at, is: "pool", mint, reserves });
    if (this.told.reserves && creatorSales > this.told.creatorSales) news.push({ at, is: "creatorSold", mint });
    this.told = { reserves, creatorSales };
  }
}
