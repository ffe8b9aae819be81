import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import { ByteReader } from "../../chain/encoding/bytes";
import { byDiscriminator, readUnixTime } from "../event-fields";
import type { Created, DecodeContext, Decoder, MarketEvent, Migrated, Traded } from "../venue";
import { asPerson, progressOf, quoteMintOf } from "./accounts";
import { STANDARD_SUPPLY } from "./fees";

const DECIMALS = 6;
const OPENING_PRICE = 30e9 / 1.073e15;
const SHAREHOLDER_BYTES = 34;

function readTrade(reader: ByteReader): Traded {
  const mint = reader.address();
  let quoteAmount = reader.u64();
  const tokenAmount = reader.u64();
  const isBuy = reader.flag();
  const trader = reader.address();
  const unixTime = readUnixTime(reader);
  let virtualQuote = reader.roundedU64();
  const virtualTokens = reader.roundedU64();
  let realQuote = reader.roundedU64();
  const realTokens = reader.roundedU64();

  let fee = 0n;
  let quoteMint = WRAPPED_SOL;
  if (reader.has(96)) fee += reader.skip(40).u64() + reader.skip(40).u64();
  if (reader.skip(33).has(4)) reader.skip(reader.u32());
  // Cashback is the creator's fee, held for the trader to claim.
  if (reader.has(17)) fee += reader.skip(9).u64();
  if (reader.skip(16).has(4) && reader.skip(reader.u32() * SHAREHOLDER_BYTES).has(48)) {
    quoteMint = quoteMintOf(reader.address());
    if (quoteMint !== WRAPPED_SOL) {
      quoteAmount = reader.u64();
      virtualQuote = reader.roundedU64();
      realQuote = reader.roundedU64();
    }
  }
  // A trade in another token has zeros where SOL would be, and its real figures at the very end.
  if (virtualQuote === 0) throw new RangeError("The trade ends before its amounts");
  return {
    kind: "trade",
    venue: "pump",
    mint,
    quoteMint,
    side: isBuy ? "buy" : "sell",
    trader,
    tokenAmount,
    quoteAmount,
    traderQuote: isBuy ? quoteAmount + fee : quoteAmount - fee,
    fee,
    price: virtualQuote / virtualTokens,
    liquidity: realQuote,
    progress: progressOf(realTokens),
    unixTime,
  };
}

/** A buy that overshoots the curve goes on into the pool's reserves, and reports that part on its own. */
function addOvershoot(reader: ByteReader, { earlier }: DecodeContext): null {
  const trader = reader.address();
  const mint = reader.address();
  const tokenAmount = reader.skip(72).u64();
  const quoteAmount = reader.u64();
  const fee = reader.skip(8).u64() + reader.skip(8).u64();
  const trade = earlier.findLast((event) => event.kind === "trade" && event.mint === mint && event.trader === trader);
  if (trade?.kind === "trade") {
    trade.tokenAmount += tokenAmount;
    trade.quoteAmount += quoteAmount;
    trade.traderQuote += quoteAmount + fee;
    trade.fee += fee;
  }
  return null;
}

function readCreate(reader: ByteReader): Created {
  const label = { name: reader.text(), symbol: reader.text(), uri: reader.text() };
  const mint = reader.address();
  const pool = reader.address();
  const user = reader.address();
  const created: Created = {
    kind: "create",
    venue: "pump",
    launchpad: "pump",
    ...label,
    mint,
    pool,
    quoteMint: WRAPPED_SOL,
    creator: user,
    signer: user,
    mayhem: false,
    supply: STANDARD_SUPPLY,
    decimals: DECIMALS,
    price: OPENING_PRICE,
    unixTime: null,
  };
  if (!reader.has(72)) return created;
  const named = reader.address();
  if (named !== user) created.creator = asPerson(named, mint) ?? user;
  created.unixTime = readUnixTime(reader);
  const virtualTokens = Number(reader.u64());
  created.price = Number(reader.u64()) / virtualTokens;
  created.supply = reader.skip(8).u64();
  if (!reader.skip(32).has(1)) return created;
  created.mayhem = reader.flag();
  // The event leaves out the agent's half.
  if (created.mayhem) created.supply *= 2n;
  if (!reader.skip(1).has(40)) return created;
  created.quoteMint = quoteMintOf(reader.address());
  if (created.quoteMint !== WRAPPED_SOL) created.price = Number(reader.u64()) / virtualTokens;
  return created;
}

function readMigration(reader: ByteReader): Migrated {
  const moved = { mint: reader.skip(32).address(), tokenAmount: reader.u64(), quoteAmount: reader.u64() };
  readUnixTime(reader.skip(40));
  return {
    kind: "migrate",
    venue: "pump",
    ...moved,
    pool: reader.address(),
    quoteMint: reader.has(32) ? quoteMintOf(reader.address()) : WRAPPED_SOL,
  };
}

const reading =
  (read: (reader: ByteReader, context: DecodeContext) => MarketEvent | null): Decoder =>
  ({ data }, context) =>
    read(new ByteReader(data, 8), context);

export const decodePump = byDiscriminator({
  bddb7fd34ee661ee: reading(readTrade),
  "6fb06d8b316cd5fb": reading(addOvershoot),
  "1b72a94ddeeb6376": reading(readCreate),
  bde95db95c94ea94: reading(readMigration),
});
