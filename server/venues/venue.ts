import type { TransactionInstruction } from "@solana/web3.js";
import type { Clock } from "../../protocol/base/clock";
import type { Launchpad, VenueId } from "../../protocol/market/coin";
import type { Address } from "../../protocol/solana/address";
import type { Side } from "../../protocol/trading/order";
import type { ChainInstruction, ChainTransaction } from "../chain/encoding/transaction";
import type { Rpc } from "../chain/rpc";
import type { Snapshot } from "../chain/snapshot";
import type { Accounts, AccountWatcher } from "../chain/subscriptions/account-watcher";
import type { Mint, TokenLabel } from "../chain/tokens";
import type { LaunchpadLabels } from "./labels";
import type { CurveListing } from "./listing";

/** What an aggregator is asked to quote. */
export interface SwapRequest {
  side: Side;
  mint: Address;
  amountIn: bigint;
  wallet: Address;
}

interface CoinEvent {
  venue: VenueId;
  mint: Address;
  quoteMint: Address;
}

export interface Created extends CoinEvent, TokenLabel {
  kind: "create";
  /** Null if many launchpads share the program, and this coin's is not one that we know. */
  launchpad: Launchpad | null;
  pool: Address;
  /** The creator's own wallet, as far as the event tells. It is never an account that only collects their fee. */
  creator: Address;
  /** The wallet that signed the launch, on a venue where that is often not the creator's. */
  signer?: Address;
  mayhem?: boolean;
  /** The mint's real supply, which may differ from the event's. */
  supply: bigint;
  decimals: number;
  price: number | null;
  unixTime: number | null;
}

export const walletsOfLaunch = ({ creator, signer = creator }: Created): Address[] => [creator, signer];

export interface Traded extends CoinEvent {
  kind: "trade";
  side: Side;
  trader: Address;
  /** Absent on a curve, of which a coin has only one. */
  pool?: Address;
  tokenAmount: bigint;
  /** On pump and PumpSwap, what the curve or the vault moved. Elsewhere, the same as `traderQuote`. */
  quoteAmount: bigint;
  /** What the trader paid or received, fees included. */
  traderQuote: bigint;
  fee: bigint;
  /** After the trade, in raw quote units per raw token. */
  price: number;
  /** The raw quote units that the curve or pool holds after the trade. Absent where the event does not say. */
  liquidity?: number;
  /** How much of the curve is sold, from 0 to 1. Null in a pool, and where the event does not say. */
  progress: number | null;
  unixTime: number | null;
}

export interface Migrated extends CoinEvent {
  kind: "migrate";
  /** The pool that the coin moved to. */
  pool: Address;
  /** That pool is on a program whose trades we cannot read. */
  foreign?: boolean;
  tokenAmount: bigint;
  quoteAmount: bigint;
}

export type MarketEvent = Created | Traded | Migrated;

/** One event's bytes, discriminator first. Logs do not say which instruction emitted it. */
export interface RawEvent {
  data: Buffer;
  instruction?: ChainInstruction;
}

export interface PoolMints {
  baseMint: Address;
  quoteMint: Address;
}

export interface DecodeContext {
  /** For events that name only their pool. */
  mintsOf(pool: Address): PoolMints | undefined;
  labels: LaunchpadLabels;
  /** Absent when there are only logs. */
  transaction?: ChainTransaction;
  /** All of the transaction's events, decoded or not. */
  events: readonly RawEvent[];
  /** What the same transaction has yielded so far. */
  earlier: MarketEvent[];
}

/** Returns null for an event of no interest, and throws a RangeError for a damaged one. */
export type Decoder = (event: RawEvent, context: DecodeContext) => MarketEvent | null;

export interface Quote {
  /** After the venue's fee. */
  amountOut: bigint;
  feeLamports: bigint;
  /** The part of a buy that is not needed to complete the curve. It stays in the wallet. */
  unspent?: bigint;
}

export interface SwapPlan {
  /** With `BLANK.amountIn` and `BLANK.minOut` for the amounts. */
  instructions: TransactionInstruction[];
  computeUnits: number;
  /** The sizes of the accounts whose rent the wallet may have to put up, even if only for a moment. */
  mayOpen: number[];
}

/** A curve or pool at one moment. */
export interface Pool {
  venue: VenueId;
  address: Address;
  /** The creator's own wallet, never an account that only collects their fee. Null if the accounts do not tell. */
  creator: Address | null;
  /** pump's agent trades the coin and resets its price, so its curve can run short of SOL. */
  mayhem?: boolean;
  /** The most tokens that its real reserves can pay for. `quote` prices a larger sale too, which would revert. */
  mostSold?: bigint;
  /** Lamports per raw token, for display. */
  price: number;
  /** The lamports that it really holds, for display. */
  liquidity?: number;
  progress: number | null;
  /** The venue's fee on a buy now. Some fees fall with time, and some rise with the size of the buy. */
  feeBps?(amountIn?: bigint): number;
  /** Changes whenever a prepared swap would need other accounts. */
  layout(): string;
  quote(side: Side, amountIn: bigint): Quote;
  plan(side: Side, wallet: Address): Promise<SwapPlan>;
  /** All that its quotes depend on now, for its venue's `restore`. Recordings keep these, so their order is fixed. */
  state?(): bigint[];
}

export type Quoter = Pick<Pool, "price" | "mostSold" | "feeBps" | "quote">;

/** What a completed curve records about the pool that its coin moved to. */
export interface Graduation {
  pool: Address;
  creator: Address | null;
}

/** Where a coin trades, and how to read its state. */
export interface PoolSite {
  launchpad: Launchpad | null;
  /** The curve or pool comes first. */
  accounts: [Address, ...Address[]];
  /** SOL, if absent. Otherwise `read` gives prices and quotes in this asset's raw units, and only Jupiter can swap. */
  quoteMint?: Address;
  /** An address that the coin's launch mentions, and little else does. */
  launchMarker?: Address;
  /** Indexes of the `accounts` that must be read at the same slot to make sense together. */
  inStep?: number[];
  graduation?: Graduation;
  /** Null once a curve is complete, and its coin is on the way to a pool. */
  read(accounts: Accounts, slot: number): Pool | null;
}

/** What is already known when a venue is asked about a coin. */
export interface Leads {
  /** The mint, and what else was read with it. */
  snapshot: Snapshot;
  /** Curves and pools that the coin's launch, its migration or an earlier search has named. */
  named: readonly Address[];
  graduation?: Graduation;
}

export interface Route {
  /** Those that follow from the mint's address. They are read in one call with the mint, before `locate`. */
  accountsOf?(mint: Address): Address[];
  /** Loads the SDK and the settings, which a first swap would otherwise wait for. */
  warmUp?(): Promise<unknown>;
  /** Null if the coin is not on this venue. Refuses a coin that is there but cannot be traded. */
  locate(mint: Mint, leads: Leads): Promise<PoolSite | null>;
}

export interface RouteParts {
  rpc: Rpc;
  watcher: AccountWatcher;
  clock: Clock;
  labels: LaunchpadLabels;
}

export interface Venue {
  id: VenueId;
  program: Address;
  stage: "curve" | "pool";
  /** If false, the logs do not describe its trades in full, and each transaction must be fetched. */
  tradesInLogs: boolean;
  /** Its migrations emit no event, so its decoder is given its instructions too. */
  decodesInstructions?: true;
  /** For a curve: how lists price its coins. */
  listing?: CurveListing;
  /** The owner of all of its vaults, where they do not belong to each pool. */
  custodian?: Address;
  /** An address that every launch mentions, and little else does. */
  launchIndex?: Address;
  /** The size of the record that a wallet's first buy opens here. Its rent does not come back. */
  traderRecordBytes?: number;
  decode: Decoder;
  route(parts: RouteParts): Route;
  /** Quotes as the pool did that gave this `state`, `ageMs` after it gave it. */
  restore(state: readonly bigint[], ageMs: () => number): Quoter;
  /** The program's error codes, in words. */
  errors: Partial<Record<number, ProgramFault>>;
}

export interface ProgramFault {
  text: string;
  /** The same order might fill at a fresh quote. */
  slippage?: boolean;
}

export const SLIPPAGE_FAULT: ProgramFault = { text: "The price moved past your slippage limit.", slippage: true };
export const CURVE_COMPLETE_FAULT: ProgramFault = {
  text: "The curve completed first. The coin trades again once its pool opens.",
};
export const TOO_SMALL_FAULT: ProgramFault = { text: "The amount was too small to trade." };
