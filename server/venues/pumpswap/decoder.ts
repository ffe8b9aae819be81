import { ByteReader } from "../../chain/encoding/bytes";
import { readUnixTime } from "../event-fields";
import { isInverted } from "../quote-mints";
import type { Decoder } from "../venue";

const BUY_EVENT = "67f4521f2cf57777";
const SELL_EVENT = "3e2f370aa503dc2a";

export const decodePumpSwap: Decoder = ({ data, instruction }, context) => {
  const discriminator = data.toString("hex", 0, 8);
  if (discriminator !== BUY_EVENT && discriminator !== SELL_EVENT) return null;
  const buysBase = discriminator === BUY_EVENT;

  const reader = new ByteReader(data, 8);
  const unixTime = readUnixTime(reader);
  const baseAmount = reader.u64();
  const baseBefore = reader.skip(24).u64();
  const quoteBefore = reader.u64();
  const lpFee = reader.skip(16).u64();
  let otherFees = reader.skip(8).u64();
  // The two amounts beside this one change meaning with the instruction, so the vault's movement is used instead.
  const vaultAmount = reader.u64();
  const pool = reader.skip(8).address();
  const trader = reader.address();

  if (reader.skip(128).has(48)) otherFees += reader.skip(40).u64();
  if (buysBase && reader.skip(41).has(4)) reader.skip(reader.u32());
  if (reader.has(16)) otherFees += reader.skip(8).u64();
  const virtualQuote = reader.skip(16).has(16) ? reader.i128() : 0n;

  const [named, , , baseMint, quoteMint] = instruction?.accounts ?? [];
  const mints = named === pool && baseMint && quoteMint ? { baseMint, quoteMint } : context.mintsOf(pool);
  if (!mints) return null;

  const baseAfter = Number(buysBase ? baseBefore - baseAmount : baseBefore + baseAmount);
  const vaultAfter = buysBase ? quoteBefore + vaultAmount : quoteBefore - vaultAmount;
  const quoteAfter = Number(virtualQuote + vaultAfter);
  const trade = { kind: "trade", venue: "pumpswap", pool, trader, unixTime, progress: null } as const;
  if (isInverted(mints.baseMint, mints.quoteMint)) {
    // The fees were paid in the coin, so there is none in the quote asset.
    const amounts = { tokenAmount: vaultAmount, quoteAmount: baseAmount, traderQuote: baseAmount, fee: 0n };
    const side = buysBase ? "sell" : "buy";
    return {
      ...trade,
      ...amounts,
      mint: mints.quoteMint,
      quoteMint: mints.baseMint,
      side,
      price: baseAfter / quoteAfter,
      liquidity: baseAfter,
    };
  }
  return {
    ...trade,
    mint: mints.baseMint,
    quoteMint: mints.quoteMint,
    side: buysBase ? "buy" : "sell",
    tokenAmount: baseAmount,
    quoteAmount: vaultAmount,
    traderQuote: buysBase ? vaultAmount + otherFees : vaultAmount - otherFees,
    fee: lpFee + otherFees,
    price: quoteAfter / baseAfter,
    liquidity: Number(vaultAfter),
  };
};
