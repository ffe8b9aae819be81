import { PublicKey } from "@solana/web3.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { derive } from "../../practice/chain/addresses";

test("the practice chain derives the same addresses as web3.js", () => {
  const seeds = fc.array(fc.uint8Array({ maxLength: 32 }).map(Buffer.from), { maxLength: 4 });
  const program = fc.uint8Array({ minLength: 32, maxLength: 32 }).map((bytes) => new PublicKey(bytes));
  fc.assert(
    fc.property(seeds, program, (seeds, program) => {
      const [expected] = PublicKey.findProgramAddressSync(seeds, program);
      expect(derive(program.toBase58(), ...seeds)).toBe(expected.toBase58());
    }),
    { seed: 1, numRuns: 200 },
  );
});
