import type { Coin, Link, VenueId } from "../../../protocol/market/coin";
import type { Lookup } from "../../automation/rules/choose-coin";
import { HOUR_MS } from "../../base/durations";
import type { MintTraits } from "../../market/risk/mint-traits";
import type { RecordedPost } from "./recorded-post";

/** How long after its post a recording goes on. */
export const RECORDED_MS = HOUR_MS;

/** The figures that rules' conditions read, in the order in which they are stored. */
export const RECORDED_FIGURES = [
  "marketCap",
  "holders",
  "devWalletPercent",
  "top10Percent",
  "bundlePercentage",
  "sniperPercentage",
] as const satisfies (keyof Coin)[];

/** Counts a recording's coins from 0, in the order in which they were first seen. */
export type CoinNumber = number;

export type RecordedCoin = Pick<Coin, "mint" | "symbol" | "developer" | "created_at"> & { traits: MintTraits | null };

/** What a rule would have seen at one moment. It holds only what has changed since the look before. */
export interface Look {
  coins?: Record<CoinNumber, RecordedCoin>;
  figures?: Record<CoinNumber, (number | null)[]>;
  /** What each address in the post has turned out to be. */
  lookups?: (CoinNumber | Exclude<Lookup, { is: "coin" }>)[];
  linked?: [CoinNumber, Link][];
}

/** Amounts are text. */
export interface RecordedVenue {
  venue: VenueId;
  supply: string;
  accountRent: string;
  recordRent: string;
  /** Why no rule would buy the coin. */
  danger?: string;
}

/**
 * A pool that has been emptied reads as "migrating" too. An "unsupported" coin has no pool in SOL on a venue of ours.
 * "ended" means that the pool stopped being recorded before the rest of the recording did.
 */
export type PoolBreak = "migrating" | "unsupported" | "gap" | "ended";

/** Text if it is too large for a JSON number. */
export type Difference = number | string;

export type Event =
  | ["look", Look]
  /** The next state is of this venue, and is given in full. */
  | ["venue", CoinNumber, RecordedVenue]
  /** How many numbers its state has, and how each differs from the last state's. Zeros at the end are left out. */
  | ["pool", CoinNumber, number, ...Difference[]]
  | [PoolBreak | "creatorSold", CoinNumber]
  /** Dollars. */
  | ["sol", number]
  | ["deleted"]
  /** Says only that the recording was still going on. */
  | ["alive"];

/** Milliseconds since the post arrived, then what the server learnt at that moment. */
export type Entry = [number, ...Event];

/** One post, and what happened to its coins. */
export interface Recording {
  name: string;
  post: RecordedPost;
  /** In order of time. They are parsed when they are first asked for, and that throws if they are damaged. */
  entries(): Entry[];
}

const SAFE = BigInt(Number.MAX_SAFE_INTEGER);

export function differencesOf(state: readonly bigint[], before: readonly bigint[]): Difference[] {
  const differences = state.map((value, at) => value - (before[at] ?? 0n));
  return differences
    .slice(0, differences.findLastIndex(Boolean) + 1)
    .map((value) => (value <= SAFE && value >= -SAFE ? Number(value) : String(value)));
}
