import bs58 from "bs58";
import type { Address } from "../../protocol/solana/address";
import type { ChainAccount } from "../chain/rpc";

/** What a list shows of a curve. */
export interface CurveReading {
  /** "complete" is the wait between a full curve and its pool. */
  stage: "curve" | "complete" | "migrated";
  /** In raw quote units per raw token. */
  price: number | null;
  /** The raw quote units that the curve really holds. */
  liquidity: number;
  progress: number | null;
  /** Set where the curve's account identifies the coin's creator more reliably than its launch does. */
  creatorOf?: (mint: Address, believed: Address | null) => Address | null;
}

/** Prices any of a venue's curves from its account alone, which is far cheaper than subscribing to its trades. */
export interface CurveListing {
  /** For `programSubscribe`: they leave out the program's other busy accounts. */
  filters: object[];
  /** A buy needs no other account of the coin but its mint. */
  isEnoughToTrade?: true;
  /** Its fee can start very high, so it is worth a few calls to read a new curve in full. */
  hasLaunchFee?: true;
  /** The address of the config account that holds the curve's target, if any. A config never changes. */
  configOf?(account: ChainAccount): Address | null;
  /** Null if the account is not a curve. */
  read(account: ChainAccount, config?: ChainAccount | null): CurveReading | null;
}

export const startingWith = (discriminator: string): object[] => [
  { memcmp: { offset: 0, bytes: bs58.encode(Buffer.from(discriminator, "hex")) } },
];
