import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { expect, test } from "vitest";
import { namedAddress } from "../../practice/chain/addresses";
import { previewOfWallets, rowsOfWallets } from "../../src/panes/followed/read-wallets";

const [A, B, MINT] = ["a", "b", "mint"].map(namedAddress);
const read = (text: string, present = []) => previewOfWallets(rowsOfWallets(text), present);
const BOTH = [
  { address: A, name: "Big Whale" },
  { address: B, name: "Ada" },
];

test.each([
  `${A} Big Whale\n${B} Ada`,
  `1. Big Whale: ${A}\r\n\r\n2. Ada (${B})`,
  `${A}:Big Whale,${B}:Ada`,
  `Big Whale - https://solscan.io/account/${A}?cluster=mainnet\n${B} # Ada`,
  `1,${A},Big Whale,12.5%\n2,${B},Ada,3%`,
  `My list\n\nLast coin;Group;Wallet Address;Label\n${MINT};KOL;${A};Big Whale\n;KOL;${B};Ada`,
  `Wallet\tAddress\nBig Whale\t${A}\nAda\t${B}`,
  JSON.stringify(BOTH.map(({ address, name }) => ({ trackedWalletAddress: address, emoji: "🐳", name, groups: [] }))),
  `\uFEFF${JSON.stringify({ version: 1, wallets: BOTH }, null, 2)}`,
  ["```json", "// Mine", JSON.stringify(BOTH).replace("}]", "},]"), "```"].join("\n"),
  JSON.stringify({ [A]: "Big Whale", [B]: { name: "Ada" } }),
])("reads %j", (text) => expect(read(text).added).toEqual(BOTH));

test.each([`${A}\n${B}`, `${A}, ${B}`, `${A} ${B}`, JSON.stringify([A, B])])("reads bare addresses: %j", (text) =>
  expect(read(text)).toEqual({ added: BOTH.map(({ address }) => ({ address, name: "" })), already: [], skipped: [] }),
);

test("says why it skips a line, and stops at the limit", () => {
  const full = Array.from({ length: 199 }, (_, at) => ({ address: namedAddress(`w${at}`), name: "" }));
  const lines = [`0x${"ab".repeat(20)}`, `Bo,${MINT},${B}`, A, A, full[0].address, B];
  const { added, already, skipped } = read(lines.join("\n"), full);
  expect([added, already]).toEqual([[{ address: A, name: "" }], [full[0]]]);
  expect(skipped.map(({ line, why }) => `${line} ${why}`)).toEqual([
    expect.stringMatching(/^1 .*another chain/),
    expect.stringMatching(/^2 Holds several addresses/),
    "4 Also on line 3",
    "6 The list is full at 200",
  ]);
  expect(() => read(`[{"address": "${A}"`)).toThrow("not whole");
});

test("nothing of a private key is added, however it is written", () => {
  for (let seed = 1; seed <= 12; seed++) {
    const { secretKey } = Keypair.fromSeed(new Uint8Array(32).fill(seed));
    const key = bs58.encode(secretKey);
    const phrase = "legal winner thank year wave sausage worth useful legal winner thank yellow";
    const wrapped = [43, 44, 45].flatMap((at) => ["\n", " "].map((gap) => key.slice(0, at) + gap + key.slice(at)));
    const beside = [key, `[${secretKey.join()}]`, phrase].flatMap((secret) => [`${A},${secret}`, `${A} ${secret}`]);
    for (const text of [key, ...wrapped, ...beside, JSON.stringify([{ address: A, name: key }])])
      expect(read(text).added, text).toEqual([]);
  }
  expect(() => read(`address,Private key\n${A},${B}`)).toThrow("private keys");
});
