import { sum } from "../../../protocol/solana/money";
import { ByteReader } from "../../chain/encoding/bytes";
import {
  accountAt,
  amountsOf,
  byDiscriminator,
  comesWith,
  migrationDecoder,
  readPoolOf,
  readU128,
  readUnixTime,
} from "../event-fields";
import { signerLabel } from "../labels";
import { priceOfRoot } from "../maths";
import type { Decoder } from "../venue";

const SWAP = { pool: 2, mint: 7, quoteMint: 8, trader: 9 };
const LAUNCH = { mint: 3, quoteMint: 4, pool: 5 };
const PAYER_AT: Partial<Record<string, number>> = { "8c55d7b06636684f": 10, a976334e916edc9b: 8, b60de9b12a918702: 9 };
const SWAP_EVENT = { old: "1b3c15d58aaabb93", current: "bd4233a826507599", withHook: "863ba8785e3372e7" };

interface SwapResult {
  amountIn: bigint;
  netIn: bigint;
  amountOut: bigint;
  root: bigint;
  fee: bigint;
  /** Quote units, which the old event does not give. */
  raised?: number;
  target?: number;
}

const readFees = (reader: ByteReader): bigint => reader.u64() + reader.u64() + reader.u64();

const readResult = (reader: ByteReader): SwapResult => ({
  amountIn: reader.skip(17).u64(),
  netIn: reader.u64(),
  amountOut: reader.skip(8).u64(),
  root: readU128(reader),
  fee: readFees(reader),
  raised: Number(reader.u64()),
  target: Number(reader.u64()),
});

const readOldResult = (reader: ByteReader): SwapResult => ({
  netIn: reader.skip(16).u64(),
  amountOut: reader.u64(),
  root: readU128(reader),
  fee: readFees(reader),
  amountIn: reader.u64(),
});

function swapDecoder(read: (reader: ByteReader) => SwapResult): Decoder {
  return (event) => {
    const reader = new ByteReader(event.data, 8);
    readPoolOf(reader, event, SWAP.pool);
    const side = reader.skip(32).flag() ? "buy" : "sell";
    const { amountIn, netIn, amountOut, root, fee, raised, target } = read(reader.skip(1));
    const [feeIn, feeOut] = netIn < amountIn ? [fee, 0n] : [0n, fee];
    return {
      kind: "trade",
      venue: "dbc",
      mint: accountAt(event.instruction, SWAP.mint),
      quoteMint: accountAt(event.instruction, SWAP.quoteMint),
      trader: accountAt(event.instruction, SWAP.trader),
      ...amountsOf(side, { amountIn, amountOut, feeIn, feeOut }),
      price: priceOfRoot(root),
      liquidity: raised,
      progress: raised === undefined || !target ? null : Math.min(1, raised / target),
      unixTime: readUnixTime(reader),
    };
  };
}

/** The event names the pool. The label is in the instruction, and the supply in the balances that it left. */
const decodeLaunch: Decoder = (event, { labels, transaction }) => {
  const reader = new ByteReader(event.data, 8);
  const pool = readPoolOf(reader, event, LAUNCH.pool);
  const creator = reader.skip(32).address();
  const { instruction } = event;
  const mint = accountAt(instruction, LAUNCH.mint);
  const holdings = transaction?.tokensAfter.filter((balance) => balance.mint === mint) ?? [];
  if (!instruction || !holdings[0]) throw new RangeError("The launch left no balance of its coin");
  const payer = instruction.accounts[PAYER_AT[instruction.data.toString("hex", 0, 8)] ?? -1] ?? creator;
  const label = new ByteReader(instruction.data, 8);
  return {
    kind: "create",
    venue: "dbc",
    launchpad: signerLabel(labels, [creator, payer]),
    mint,
    quoteMint: accountAt(instruction, LAUNCH.quoteMint),
    name: label.text(),
    symbol: label.text(),
    uri: label.text(),
    pool,
    creator,
    supply: sum(holdings.map(({ amount }) => amount)),
    decimals: holdings[0].decimals,
    price: null,
    unixTime: null,
  };
};

const decodeOldSwap = swapDecoder(readOldResult);

export const decodeDbc = byDiscriminator({
  [SWAP_EVENT.current]: swapDecoder(readResult),
  [SWAP_EVENT.withHook]: swapDecoder(readResult),
  // The program still emits the old event beside the new one.
  [SWAP_EVENT.old]: (event, context) =>
    comesWith(event, SWAP_EVENT.current, context) || comesWith(event, SWAP_EVENT.withHook, context)
      ? null
      : decodeOldSwap(event, context),
  e432f655cb428625: decodeLaunch,
  d589a435c14a0f6e: decodeLaunch,
  "9ca9e66735e45040": migrationDecoder("dbc", { mint: 13, quoteMint: 14, pool: 4, tokenVault: 15, quoteVault: 16 }),
  "1b013016b43f76d9": migrationDecoder(
    "dbc",
    { mint: 7, quoteMint: 8, pool: 4, tokenVault: 11, quoteVault: 12 },
    { foreign: true },
  ),
});
