import { ByteReader } from "../../chain/encoding/bytes";
import { accountAt, amountsOf, byDiscriminator, readPoolOf } from "../event-fields";
import { isInverted } from "../quote-mints";
import type { Decoder } from "../venue";

const SWAP = { trader: 0, pool: 3, inputMint: 10, outputMint: 11 };

function readFees(reader: ByteReader): { feeIn: bigint; feeOut: bigint } {
  // Before the creator's fee, the event told no fees at all.
  if (!reader.has(17)) return { feeIn: 0n, feeOut: 0n };
  const trade = reader.u64();
  const creator = reader.u64();
  return reader.flag() ? { feeIn: trade + creator, feeOut: 0n } : { feeIn: trade, feeOut: creator };
}

const decodeSwap: Decoder = (event) => {
  const reader = new ByteReader(event.data, 8);
  const pool = readPoolOf(reader, event, SWAP.pool);
  const inputBefore = reader.u64();
  const outputBefore = reader.u64();
  const amountIn = reader.u64();
  const amountOut = reader.u64();
  reader.skip(16).flag();
  const { feeIn, feeOut } = readFees(reader.skip(64));
  const input = accountAt(event.instruction, SWAP.inputMint);
  const output = accountAt(event.instruction, SWAP.outputMint);
  // Most of the fee stays in the pool. The event does not say how much, so this price is slightly off.
  const inputAfter = Number(inputBefore + amountIn);
  const outputAfter = Number(outputBefore - amountOut - feeOut);
  const isBuy = isInverted(input, output);
  return {
    kind: "trade",
    venue: "cpmm",
    pool,
    mint: isBuy ? output : input,
    quoteMint: isBuy ? input : output,
    trader: accountAt(event.instruction, SWAP.trader),
    ...amountsOf(isBuy ? "buy" : "sell", { amountIn, amountOut, feeIn, feeOut }),
    price: isBuy ? inputAfter / outputAfter : outputAfter / inputAfter,
    liquidity: isBuy ? inputAfter : outputAfter,
    progress: null,
    unixTime: null,
  };
};

export const decodeCpmm = byDiscriminator({ "40c6cde8260871e2": decodeSwap });
