import bs58 from "bs58";
import type { Address } from "../../protocol/address";

const MOST_REMEMBERED = 100_000;
// Base58 is the slowest step of decoding an event, and the same mints and traders come up again and again.
const addressByBytes = new Map<string, Address>();

export function addressAt(data: Buffer, offset: number): Address {
  if (offset + 32 > data.length) throw new RangeError("The record ends inside an address");
  const bytes = data.toString("latin1", offset, offset + 32);
  let address = addressByBytes.get(bytes);
  if (address === undefined) {
    if (addressByBytes.size >= MOST_REMEMBERED) addressByBytes.clear();
    addressByBytes.set(bytes, (address = bs58.encode(data.subarray(offset, offset + 32))));
  }
  return address;
}

export function hasDiscriminator(data: Buffer, hex: string): boolean {
  return data.toString("hex", 0, 8) === hex;
}

/** Reads Borsh fields in order. Reading past the end throws a RangeError. */
export class ByteReader {
  constructor(
    private readonly data: Buffer,
    private offset = 0,
  ) {}

  /** Layouts grow at their end, so a newer field is read only if the record is long enough. */
  has(byteCount: number): boolean {
    return this.offset + byteCount <= this.data.length;
  }

  skip(byteCount: number): this {
    this.offset += byteCount;
    return this;
  }

  u8(): number {
    return this.data.readUInt8(this.take(1));
  }

  flag(): boolean {
    const byte = this.u8();
    if (byte > 1) throw new RangeError("A flag is neither 0 nor 1");
    return byte === 1;
  }

  u16(): number {
    return this.data.readUInt16LE(this.take(2));
  }

  u32(): number {
    return this.data.readUInt32LE(this.take(4));
  }

  u64(): bigint {
    return this.data.readBigUInt64LE(this.take(8));
  }

  i128(): bigint {
    return this.u64() + (this.data.readBigInt64LE(this.take(8)) << 64n);
  }

  address(): Address {
    return addressAt(this.data, this.take(32));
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
