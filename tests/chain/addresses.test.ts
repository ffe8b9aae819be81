import { PublicKey } from "@solana/web3.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { derive } from "../../server/chain/encoding/addresses";

test("an address is derived as web3.js derives it, however many bumps that takes", () => {
  const key = fc.uint8Array({ minLength: 32, maxLength: 32 }).map((bytes) => new PublicKey(bytes));
  const seed = fc.uint8Array({ maxLength: 32 }).map((bytes) => Buffer.from(bytes));
  const bumps = new Set<number>();
  const check = (program: PublicKey, word: Buffer, mint: PublicKey) => {
    const [address, bump] = PublicKey.findProgramAddressSync([word, mint.toBuffer()], program);
    bumps.add(bump);
    expect(derive(program.toBase58(), word, mint.toBase58())).toBe(address.toBase58());
  };
  fc.assert(fc.property(key, seed, key, check), { seed: 1, numRuns: 400 });
  expect(bumps.size).toBeGreaterThan(5);
});
