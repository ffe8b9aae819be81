import type { Cancel } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import type { Signal } from "../../../protocol/base/signal";
import type { Launchpad } from "../../../protocol/market/coin";
import type { Address } from "../../../protocol/solana/address";
import type { Snapshot } from "../../chain/snapshot";
import type { Mint } from "../../chain/tokens";
import type { Pool, PoolSite } from "../../venues/venue";

export interface PricedCoin {
  mint: Mint;
  launchpad: Launchpad | null;
  /** The last state seen. While the coin is migrating, that is its curve before it completed. */
  pool: Pool | null;
  /** A coin is "stale", with no pool, while it is being searched for. It is "unavailable" once no venue has it. */
  status: "live" | "stale" | "migrating" | "unavailable";
  pricedAt: number | null;
  /** The curve or pool of ours that it was last found on, even one that is not quoted in SOL. */
  site?: PoolSite;
}

export type TradableCoin = PricedCoin & { pool: Pool };

/** Has some coins' mints and curves in memory, so that they are found with no request. */
export interface SnapshotSource {
  snapshotOf(mint: Address): Snapshot | undefined;
}

/** The prices of the coins that are held or about to be traded. */
export interface Prices {
  /** Carries the mint. */
  readonly changed: Signal<Address>;
  start(): Cancel;
  /** Keeps the price current until it is released. */
  hold(address: Address): Cancel;
  /** What is in memory. It makes no request. */
  peek(address: Address): PricedCoin | undefined;
  /** Makes a request only if the price is not already current, and follows it for `keepMs` more. */
  current(address: Address, keepMs?: number): Promise<PricedCoin>;
  /** `current`, then `requireTradable`. */
  tradable(address: Address): Promise<TradableCoin>;
  /** The state at this instant, for quoting after any wait. Throws a refusal unless the price is live. */
  requireTradable(address: Address): TradableCoin;
  /** A launch or a migration names the coin's pool, which saves a search for it. */
  notePool(address: Address, pool: Address): void;
  drawOn(source: SnapshotSource): void;
  /** Loads what the first coin would otherwise wait for. */
  warmUp(): Promise<unknown>;
  /** For a source that prices a holding by asking what its sale would return. A deleted wallet has no address. */
  noteHolding?(
    walletId: string,
    wallet: Address | undefined,
    mint: Address,
    boughtTokens: bigint,
    onChain: boolean,
  ): void;
}

const isLive = (coin: PricedCoin | undefined): coin is TradableCoin => coin?.status === "live" && coin.pool !== null;

export function requireLive(coin: PricedCoin | undefined): TradableCoin {
  if (isLive(coin)) return coin;
  if (coin?.status === "migrating") {
    throw new Refusal("coin.migrating", "This coin is moving from its curve to a pool. Try again in a few seconds.");
  }
  if (coin?.status === "unavailable") throw new Refusal("coin.unsupported", "No supported venue trades this coin.");
  throw new Refusal("chain.unavailable", "The coin's price is out of date, and the Solana node has no newer one.");
}
