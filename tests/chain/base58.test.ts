import bs58 from "bs58";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isAddress } from "../../protocol/solana/address";
import { base58At } from "../../server/chain/encoding/base58";
import { addressAt, viewOf } from "../../server/chain/encoding/bytes";

test.each([32, 64] as const)("%i bytes are written as bs58 writes them, whatever zeros they begin with", (length) => {
  const check = (bytes: Uint8Array, zeros: number) => {
    const value = Buffer.from(bytes).fill(0, 0, zeros);
    expect(base58At(viewOf(Buffer.concat([Buffer.of(7), value, Buffer.of(0, 7)])), 1, length)).toBe(bs58.encode(value));
  };
  for (let zeros = 0; zeros <= length; zeros++) check(Buffer.alloc(length, 0xff), zeros);
  // Powers of 58 have limbs that are all zero.
  for (let power = 1n; power < 256n ** BigInt(length); power *= 58n)
    check(Buffer.from(power.toString(16).padStart(length * 2, "0"), "hex"), 0);
  const bytes = fc.uint8Array({ minLength: length, maxLength: length });
  fc.assert(fc.property(bytes, fc.oneof(fc.constant(0), fc.nat(length)), check), { seed: 1, numRuns: 2_000 });
});

test("a text is an address exactly when bs58 decodes it to 32 bytes", () => {
  const check = (text: string) => {
    expect(isAddress(text), text).toBe(bs58.decodeUnsafe(text)?.length === 32);
  };
  for (const edge of [256n ** 31n, 256n ** 32n, 58n ** 42n, 58n ** 43n, 58n ** 44n]) {
    for (const hex of [edge - 1n, edge, edge + 1n].map((value) => value.toString(16))) {
      const text = bs58.encode(Buffer.from(hex.length % 2 ? `0${hex}` : hex, "hex"));
      for (const form of [text, `1${text}`, `${text}\n`]) check(form);
    }
  }
  fc.assert(fc.property(fc.stringMatching(/^[1-9A-HJ-NP-Za-km-z]{41,44}[0-9A-Za-z]$/), check), {
    seed: 1,
    numRuns: 1_000,
  });
});

test("a remembered address is never given for one that differs in a single byte", () => {
  const address = Buffer.alloc(32, 9);
  for (let at = 0; at < 32; at++) {
    const other = Buffer.from(address).fill(10, at, at + 1);
    for (const bytes of [address, other, other, address]) expect(addressAt(bytes, 0)).toBe(bs58.encode(bytes));
  }
  expect(addressAt(Buffer.alloc(32), 0)).toBe("1".repeat(32));
});
