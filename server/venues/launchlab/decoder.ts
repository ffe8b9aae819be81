import { ByteReader } from "../../chain/encoding/bytes";
import { accountAt, amountsOf, byDiscriminator, migrationDecoder, readPoolOf } from "../event-fields";
import { platformLabel } from "../labels";
import type { Decoder } from "../venue";
import { MIGRATE_TO_CPMM, priceOf } from "./accounts";

const SWAP = { trader: 0, pool: 4, mint: 9, quoteMint: 10 };
const LAUNCH = { platformConfig: 3, pool: 5, mint: 6, quoteMint: 7 };
const CONSTANT_PRODUCT = 0;

const decodeTrade: Decoder = (event) => {
  const reader = new ByteReader(event.data, 8);
  readPoolOf(reader, event, SWAP.pool);
  const tokensForSale = reader.u64();
  const virtualTokens = reader.u64();
  const virtualQuote = reader.u64();
  const soldBefore = reader.u64();
  const raisedBefore = reader.u64();
  const tokensSold = reader.u64();
  const raised = reader.u64();
  const amountIn = reader.u64();
  const amountOut = reader.u64();

  // A fee was added in the middle of this event, so the side and the fees are taken from the reserves before it.
  const side = tokensSold > soldBefore || raised > raisedBefore ? "buy" : "sell";
  const fee = side === "buy" ? amountIn - (raised - raisedBefore) : raisedBefore - raised - amountOut;
  if (fee < 0n) throw new RangeError("The trade's amounts do not match its reserves");
  const [feeIn, feeOut] = side === "buy" ? [fee, 0n] : [0n, fee];
  const amounts = amountsOf(side, { amountIn, amountOut, feeIn, feeOut });

  // The fixed and linear curves keep other things in the virtual reserves.
  const constantProduct = virtualQuote > 0n && virtualTokens > tokensForSale;
  const target = (Number(virtualQuote) * Number(tokensForSale)) / Number(virtualTokens - tokensForSale);
  const progress = constantProduct ? Number(raised) / target : Number(tokensSold) / Number(tokensForSale);
  return {
    kind: "trade",
    venue: "launchlab",
    mint: accountAt(event.instruction, SWAP.mint),
    quoteMint: accountAt(event.instruction, SWAP.quoteMint),
    trader: accountAt(event.instruction, SWAP.trader),
    ...amounts,
    price: constantProduct
      ? priceOf({ tokensForSale, virtualTokens, virtualQuote, tokensSold, raised })
      : Number(amounts.quoteAmount) / Number(amounts.tokenAmount),
    liquidity: Number(raised),
    progress: tokensSold >= tokensForSale ? 1 : Math.min(1, progress),
    unixTime: null,
  };
};

/** A constant-product curve's average price is the geometric mean of its first and its last, which is the pool's. */
function readOpeningPrice(reader: ByteReader, supply: bigint): number {
  const forSale = reader.u64();
  const target = reader.u64();
  const locked = reader.skip(1).u64();
  return Number(target * (supply - forSale - locked)) / Number(forSale) ** 2;
}

const decodeLaunch: Decoder = (event, { labels }) => {
  const reader = new ByteReader(event.data, 8);
  const pool = readPoolOf(reader, event, LAUNCH.pool);
  const creator = reader.address();
  const token = { decimals: reader.skip(32).u8(), name: reader.text(), symbol: reader.text(), uri: reader.text() };
  const shape = reader.u8();
  const supply = reader.u64();
  return {
    kind: "create",
    venue: "launchlab",
    launchpad: platformLabel(labels, accountAt(event.instruction, LAUNCH.platformConfig)),
    mint: accountAt(event.instruction, LAUNCH.mint),
    quoteMint: accountAt(event.instruction, LAUNCH.quoteMint),
    ...token,
    pool,
    creator,
    supply,
    price: shape === CONSTANT_PRODUCT ? readOpeningPrice(reader, supply) : null,
    unixTime: null,
  };
};

const toAmm = (pool: number, tokenVault: number): Decoder =>
  migrationDecoder(
    "launchlab",
    { mint: 1, quoteMint: 2, pool, tokenVault, quoteVault: tokenVault + 1 },
    { foreign: true },
  );
const TO_AMM = { withOpenBook: toAmm(13, 17), without: toAmm(5, 8) };

/** In September 2026 the instruction lost nine OpenBook accounts, of 32. */
const decodeMigrationToAmm: Decoder = (event, context) =>
  ((event.instruction?.accounts.length ?? 0) >= 32 ? TO_AMM.withOpenBook : TO_AMM.without)(event, context);

export const decodeLaunchLab = byDiscriminator({
  bddb7fd34ee661ee: decodeTrade,
  "97d7e20976a173ae": decodeLaunch,
  [MIGRATE_TO_CPMM.discriminator]: migrationDecoder("launchlab", MIGRATE_TO_CPMM),
  cf52c091fecf91df: decodeMigrationToAmm,
});
