import type { Address } from "../../../protocol/solana/address";
import { base58At } from "./base58";

/**
 * A cache of decoded addresses, since the same mints and traders recur. An address's first two bytes choose its slot.
 */
const SLOTS = 2 ** 12;
const WORDS = 8;
const recentAddresses = new Array<Address>(SLOTS).fill("");
const recentWords = new Int32Array(SLOTS * WORDS);

export function addressAt(data: Buffer, offset: number, view = viewOf(data)): Address {
  if (offset + 32 > data.length) throw new RangeError("The record ends inside an address");
  const slot = view.getUint16(offset) % SLOTS;
  const recent = recentAddresses[slot] ?? "";
  let known = recent !== "";
  for (let word = 0; word < WORDS; word++) {
    const value = view.getInt32(offset + 4 * word, true);
    if (recentWords[slot * WORDS + word] !== value) known = false;
    recentWords[slot * WORDS + word] = value;
  }
  return known ? recent : (recentAddresses[slot] = base58At(view, offset, 32));
}

export const viewOf = (data: Buffer): DataView => new DataView(data.buffer, data.byteOffset, data.length);

export function hasDiscriminator(data: Buffer, hex: string): boolean {
  return data.toString("hex", 0, 8) === hex;
}

/** Reads Borsh fields in order. Reading past the end throws a RangeError. */
export class ByteReader {
  private readonly view: DataView;

  constructor(
    private readonly data: Buffer,
    private offset = 0,
  ) {
    this.view = viewOf(data);
  }

  /** Layouts grow at their end, so a newer field is read only if the record is long enough. */
  has(byteCount: number): boolean {
    return this.offset + byteCount <= this.data.length;
  }

  skip(byteCount: number): this {
    this.offset += byteCount;
    return this;
  }

  u8(): number {
    return this.view.getUint8(this.take(1));
  }

  flag(): boolean {
    const byte = this.u8();
    if (byte > 1) throw new RangeError("A flag is neither 0 nor 1");
    return byte === 1;
  }

  u16(): number {
    return this.view.getUint16(this.take(2), true);
  }

  u32(): number {
    return this.view.getUint32(this.take(4), true);
  }

  u64(): bigint {
    return this.view.getBigUint64(this.take(8), true);
  }

  /** A u64 as the nearest double, for a price or a time. It spares making a bigint. */
  roundedU64(): number {
    const at = this.take(8);
    return this.view.getUint32(at + 4, true) * 2 ** 32 + this.view.getUint32(at, true);
  }

  i128(): bigint {
    return this.u64() + (this.view.getBigInt64(this.take(8), true) << 64n);
  }

  address(): Address {
    return addressAt(this.data, this.take(32), this.view);
  }

  bytes(byteCount: number): Buffer {
    if (!this.has(byteCount)) throw new RangeError("The record ends inside a field");
    return this.data.subarray(this.take(byteCount), this.offset);
  }

  text(): string {
    return this.bytes(this.u32()).toString();
  }

  private take(byteCount: number): number {
    return (this.offset += byteCount) - byteCount;
  }
}
