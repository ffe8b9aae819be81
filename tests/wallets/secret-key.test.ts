import bs58 from "bs58";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readSecretKey } from "../../protocol/solana/secret-key";
import { newKey } from "../support/funds-rig";

const key = newKey();
const numbers = [...key.bytes];

test.each([
  ["base58", key.text],
  ["a trailing newline", `${key.text}\r\n`],
  ["a JSON array", JSON.stringify(numbers)],
  ["an indented array after a byte order mark", `\ufeff${JSON.stringify(numbers, null, 2)}\n`],
  ["quotes and a line break", ` "${key.text.slice(0, 40)}\n${key.text.slice(40)}" `],
])("a key with %s gives the same address", (_, text) => {
  expect(readSecretKey(text).value?.publicKey.toBase58()).toBe(key.address);
});

test.each([
  ["an address", key.address, /probably a wallet's address/],
  ["32 numbers", JSON.stringify(numbers.slice(32)), /probably a wallet's address/],
  ["63 numbers", JSON.stringify(numbers.slice(1)), /64 bytes, and this has 63/],
  ["a number that would wrap", JSON.stringify([numbers[0]! + 256, ...numbers.slice(1)]), /0 to 255/],
  ["another key's public half", bs58.encode([...numbers.slice(0, 32), ...newKey().bytes.slice(32)]), /do not match/],
  ["a recovery phrase", "apple ".repeat(12), /recovery phrase/],
  ["letters outside base58", `${key.text.slice(1)}0`, /base58 text/],
])("%s is refused with its cause", (_, text, cause) => {
  expect(readSecretKey(text)).toEqual({ error: expect.stringMatching(cause) });
});

test("a mistyped character never gives a wallet, and is never repeated in the error", () => {
  const typo = fc.tuple(fc.nat(key.text.length - 1), fc.constantFrom(..."123abcXYZ0Ol-"));
  const property = fc.property(typo, ([at, character]) => {
    fc.pre(key.text[at] !== character);
    const { value, error } = readSecretKey(key.text.slice(0, at) + character + key.text.slice(at + 1));
    expect(value).toBeUndefined();
    expect(error).not.toMatch(/\w{20}/);
  });
  fc.assert(property, { seed: 14, numRuns: 60 });
});
