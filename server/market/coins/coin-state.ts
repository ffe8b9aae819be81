import type { Clock } from "../../../protocol/base/clock";
import type { Coin, Launchpad, VenueId } from "../../../protocol/market/coin";
import type { CoinDetail } from "../../../protocol/market/coin-detail";
import type { Address } from "../../../protocol/solana/address";
import { MINUTE_MS, unixSeconds } from "../../base/durations";
import type { TokenLabel } from "../../chain/tokens";
import type { Pool, PoolSite } from "../../venues/venue";
import { ChartData } from "../charts/chart-data";
import type { Prices } from "../prices/prices";
import type { Holders, Holding } from "../risk/holders";
import type { MintTraits } from "../risk/mint-traits";
import { Coverage } from "./coverage";
import { RecentActivity } from "./recent-activity";

/** The largest holders, as read from their accounts. */
export interface HolderSnapshot {
  /** The largest first, without curves, pools and burn accounts. The creator is among them if known. */
  holdings: Holding[];
  /** There are no other holders. */
  whole: boolean;
}

export interface CoinState extends TokenLabel {
  mint: Address;
  launchpad: Launchpad | null;
  quoteMint: Address;
  /** Raw tokens. */
  supply: number;
  decimals: number;
  /** The person, and never the address that the creator's fee goes to. */
  creator: Address | null;
  /** Its accounts have named the creator. Some launches name only the wallet that signed. */
  creatorIsCertain: boolean;
  /** The creator that its launch names and the wallet that signed it, on a venue where the two may differ. */
  launchedBy?: Address[];
  /** A watch on its creator's wallet, or a stored record, has shown a sale that its trades may not. */
  creatorSeenSelling: boolean;
  mayhem: boolean;
  createdAt: number | null;
  /** Orders launches more finely than their time, which is in whole seconds. 0 if unknown. */
  launchSlot: number;
  /** Where it trades now. */
  venue: VenueId | null;
  curve: Address | null;
  /** How to read its pool's price, once that pool has been found. */
  site: PoolSite | null;
  /** Its curve and its pools. */
  pools: Address[];
  /** The pool that it graduated to. Once that is known, no other pool sets its price. */
  mainPool: Address | null;
  stage: Coin["stage"];
  /** Raw quote units per raw token. */
  price: number | null;
  /** The raw quote units that its curve or pool held at that price. */
  liquidity: number | null;
  /** The first slot that could change the price. */
  priceSlot: number;
  /** The last slot in which its curve was heard to move, so a list of its transactions must reach that far. */
  movedSlot: number;
  /** When the price was last known to be true. Monotonic time, like `activeAt` and `keptAt`. */
  pricedAt: number;
  /** The price when trades began to be missed. */
  priceAtGap: number | null;
  progress: number | null;
  /** The last full reading of its curve or pool, which gives the venue's current fee even while that is falling. */
  pool: Pool | null;
  /** The venue's fee, as a share of the last trade. */
  feeShare: number | null;
  /** Running totals since the launch. They are true only while `coverage` has no gap. */
  tally: { volume: number; holders: Holders } | null;
  coverage: Coverage;
  /** Its totals have been complete at some time. Until then they are meaningless. */
  wasWhole: boolean;
  /** Its trades are arriving. */
  heard: boolean;
  /** When a gap was last marked, as one is whenever its trades begin or cease to arrive. Unix seconds. */
  gapAt: number;
  chartData: ChartData;
  recent: RecentActivity;
  /** Stands in for the totals while those cannot be completed. */
  holderSnapshot: HolderSnapshot | null;
  traits: MintTraits | null;
  image: string | null;
  /** Null until its metadata has been read. */
  claims: Pick<CoinDetail, "description" | "links"> | null;
  /** When the market last mentioned it, or someone last wanted it. */
  activeAt: number;
  /** When it was last on a screen or a watchlist. */
  keptAt: number;
  /** Goes up with every change. */
  version: number;
}

type Known = Pick<CoinState, "mint" | "launchpad" | "quoteMint" | "supply" | "decimals"> & TokenLabel;

const clip = (text: string, most: number): string =>
  text.length > most ? Array.from(text).slice(0, most).join("") : text;

export function newCoin(known: Known, clock: Clock): CoinState {
  return {
    mint: known.mint,
    name: clip(known.name, 64),
    symbol: clip(known.symbol, 32),
    uri: known.uri.length > 500 ? "" : known.uri,
    launchpad: known.launchpad,
    quoteMint: known.quoteMint,
    supply: known.supply,
    decimals: known.decimals,
    creator: null,
    creatorIsCertain: false,
    launchedBy: undefined,
    creatorSeenSelling: false,
    mayhem: false,
    createdAt: null,
    launchSlot: 0,
    venue: null,
    curve: null,
    site: null,
    pools: [],
    mainPool: null,
    stage: "curve",
    price: null,
    liquidity: null,
    priceSlot: 0,
    movedSlot: 0,
    pricedAt: 0,
    priceAtGap: null,
    progress: null,
    pool: null,
    feeShare: null,
    tally: null,
    coverage: new Coverage(),
    wasWhole: false,
    heard: false,
    gapAt: 0,
    chartData: new ChartData(),
    recent: new RecentActivity(unixSeconds(clock.now())),
    holderSnapshot: null,
    traits: null,
    image: null,
    claims: null,
    activeAt: clock.monotonic(),
    keptAt: 0,
    version: 0,
  };
}

/** The running totals, if every trade since the launch is in them. */
export const wholeTally = ({ tally, coverage }: CoinState): CoinState["tally"] =>
  coverage.gapFrom === null ? tally : null;

/** Whether every trade has been heard, and those of the developer have been told apart. */
export function isHeardWhole(coin: CoinState): boolean {
  const holders = wholeTally(coin)?.holders;
  const developer = developerOf(coin);
  if (!holders || developer === null) return false;
  // The chart lacks a sale through an aggregator's account, and one by a creator that was corrected late.
  const hasSold = coin.creatorSeenSelling || holders.tradesOf(developer).sold > 0;
  return !hasSold || coin.chartData.creatorSales.length > 0;
}

/** "No" needs every trade from the launch until now, so it is often unknown. */
export function creatorHasSold(coin: CoinState): boolean | null {
  if (coin.creatorSeenSelling || coin.chartData.creatorSales.length > 0) return true;
  return coin.heard && isHeardWhole(coin) ? false : null;
}

/** Believe launches all of its coins with its own signer, for people whose wallets we never learn. */
export const hidesDeveloper = (launchpad: CoinState["launchpad"] | undefined): boolean => launchpad === "believe";

export const developerOf = ({ launchpad, creator }: CoinState): Address | null =>
  hidesDeveloper(launchpad) ? null : creator;

/** After this, some of the supply may have been burnt, which only the mint shows. */
const UNBURNT_MS = 5 * MINUTE_MS;

/** pump's program makes each mint itself, and leaves the issuer no power over it. So a list need not pay to read one. */
export const hasPlainMint = ({ launchpad, launchSlot }: CoinState): boolean => launchpad === "pump" && launchSlot > 0;

/** Whether its launch has told all that a list would learn from its mint. */
export const launchDescribesMint = (coin: CoinState, now: number): boolean =>
  hasPlainMint(coin) && now - (coin.createdAt ?? 0) < UNBURNT_MS;

/** In raw quote units. */
export const marketCapOf = ({ price, supply }: CoinState): number | null => (price === null ? null : price * supply);

/** Saves a search for the coin's pool, which costs ten calls' worth. */
export function notePoolsOf(coin: CoinState | undefined, prices: Pick<Prices, "notePool">): void {
  for (const pool of [coin?.curve, coin?.mainPool]) if (coin && pool) prices.notePool(coin.mint, pool);
}
