import type { VenueId } from "../../protocol/market/coin";
import type { Address } from "../../protocol/solana/address";
import type { Side } from "../../protocol/trading/order";
import { type ByteReader, hasDiscriminator } from "../chain/encoding/bytes";
import type { ChainInstruction, ChainTransaction } from "../chain/encoding/transaction";
import { feeInQuote, type Swapped } from "./maths";
import type { DecodeContext, Decoder, RawEvent, Traded } from "./venue";

const LATEST_UNIX_TIME = 2 ** 33;

/** Also a check on the record: bytes that are out of place seldom make a date. */
export function readUnixTime(reader: ByteReader): number {
  const time = reader.roundedU64();
  if (time > LATEST_UNIX_TIME) throw new RangeError("The event's time is no date");
  return time;
}

export const readU128 = (reader: ByteReader): bigint => reader.u64() + (reader.u64() << 64n);

export function accountAt(instruction: ChainInstruction | undefined, position: number): Address {
  const address = instruction?.accounts[position];
  if (address === undefined) throw new RangeError("The event's instruction lacks an account");
  return address;
}

/** An event that names only its pool borrows the rest from its instruction, so the two must agree. */
export function readPoolOf(reader: ByteReader, { instruction }: RawEvent, position: number): Address {
  const pool = reader.address();
  if (pool !== accountAt(instruction, position)) throw new RangeError("The event is not of its instruction's pool");
  return pool;
}

/** Whether the same instruction also emitted the other event. */
export function comesWith({ instruction }: RawEvent, discriminator: string, { events }: DecodeContext): boolean {
  return events.some((other) => other.instruction === instruction && hasDiscriminator(other.data, discriminator));
}

export function amountsOf(
  side: Side,
  swapped: Swapped,
): Pick<Traded, "side" | "tokenAmount" | "quoteAmount" | "traderQuote" | "fee"> {
  const { amountIn, amountOut } = swapped;
  const [quoteAmount, tokenAmount] = side === "buy" ? [amountIn, amountOut] : [amountOut, amountIn];
  return { side, tokenAmount, quoteAmount, traderQuote: quoteAmount, fee: feeInQuote(side, swapped) };
}

function gainOf(transaction: ChainTransaction | undefined, vault: Address, mint: Address): bigint {
  const [before, after] = [transaction?.tokensBefore, transaction?.tokensAfter].map((balances) =>
    balances?.find(({ account }) => account === vault),
  );
  if (after?.mint !== mint) throw new RangeError("The migration's accounts are not in the order that we know");
  return after.amount - (before?.amount ?? 0n);
}

/** For a migration that emits no event. `at` gives positions among its instruction's accounts. */
export function migrationDecoder(
  venue: VenueId,
  at: Record<"mint" | "quoteMint" | "pool" | "tokenVault" | "quoteVault", number>,
  { foreign = false } = {},
): Decoder {
  return ({ instruction }, { transaction }) => {
    const mint = accountAt(instruction, at.mint);
    const quoteMint = accountAt(instruction, at.quoteMint);
    return {
      kind: "migrate",
      venue,
      mint,
      quoteMint,
      pool: accountAt(instruction, at.pool),
      foreign,
      tokenAmount: gainOf(transaction, accountAt(instruction, at.tokenVault), mint),
      quoteAmount: gainOf(transaction, accountAt(instruction, at.quoteVault), quoteMint),
    };
  };
}

export function byDiscriminator(decoders: Record<string, Decoder>): Decoder {
  const known = Object.entries(decoders).map(([hex, decode]) => {
    const name = Buffer.from(hex, "hex");
    return { low: name.readInt32LE(0), high: name.readInt32LE(4), decode };
  });
  return (event, context) => {
    const low = event.data.readInt32LE(0);
    const high = event.data.readInt32LE(4);
    for (const entry of known) if (entry.low === low && entry.high === high) return entry.decode(event, context);
    return null;
  };
}
