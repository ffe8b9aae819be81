import { ByteReader } from "../../chain/encoding/bytes";
import { accountAt, amountsOf, byDiscriminator, comesWith, readPoolOf, readU128, readUnixTime } from "../event-fields";
import { priceOfRoot, type Swapped } from "../maths";
import { isInverted } from "../quote-mints";
import type { Decoder } from "../venue";

const SWAP = { pool: 1, mintA: 6, mintB: 7, trader: 8 };
const SWAP_EVENT = { old: "1b3c15d58aaabb93", current: "bd4233a826507599" };

type ResultReader = (reader: ByteReader, buysA: boolean) => Swapped & { root: bigint };

const readFees = (reader: ByteReader): bigint => reader.u64() + reader.u64() + reader.u64() + reader.u64();
const placed = (fee: bigint, onInput: boolean): Pick<Swapped, "feeIn" | "feeOut"> =>
  onInput ? { feeIn: fee, feeOut: 0n } : { feeIn: 0n, feeOut: fee };

const readResult: ResultReader = (reader) => {
  const amountIn = reader.skip(19).u64();
  const netIn = reader.u64();
  const amountOut = reader.skip(8).u64();
  const root = readU128(reader);
  const fee = readFees(reader);
  reader.skip(24);
  return { amountIn, amountOut, root, ...placed(fee, netIn < amountIn) };
};

/** The old event does not say which token paid the fee. Most pools take it in their second one. */
const readOldResult: ResultReader = (reader, buysA) => {
  const amountOut = reader.skip(17).u64();
  const root = readU128(reader);
  const fee = readFees(reader);
  const amountIn = reader.u64();
  return { amountIn, amountOut, root, ...placed(fee, buysA && fee < amountIn) };
};

function swapDecoder(read: ResultReader): Decoder {
  return (event) => {
    const reader = new ByteReader(event.data, 8);
    const pool = readPoolOf(reader, event, SWAP.pool);
    const buysA = reader.flag();
    const { root, ...swapped } = read(reader, buysA);
    const mintA = accountAt(event.instruction, SWAP.mintA);
    const mintB = accountAt(event.instruction, SWAP.mintB);
    const inverted = isInverted(mintA, mintB);
    const unixTime = readUnixTime(reader);
    return {
      kind: "trade",
      venue: "damm2",
      pool,
      mint: inverted ? mintB : mintA,
      quoteMint: inverted ? mintA : mintB,
      trader: accountAt(event.instruction, SWAP.trader),
      ...amountsOf(buysA === inverted ? "sell" : "buy", swapped),
      price: inverted ? 1 / priceOfRoot(root) : priceOfRoot(root),
      // The current event ends with both reserves.
      liquidity: read === readResult ? Number(reader.skip(inverted ? 0 : 8).u64()) : undefined,
      progress: null,
      unixTime,
    };
  };
}

const decodeOldSwap = swapDecoder(readOldResult);

export const decodeDamm2 = byDiscriminator({
  [SWAP_EVENT.current]: swapDecoder(readResult),
  // For a while the program emitted both.
  [SWAP_EVENT.old]: (event, context) =>
    comesWith(event, SWAP_EVENT.current, context) ? null : decodeOldSwap(event, context),
});
