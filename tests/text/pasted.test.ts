import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { expect, test } from "vitest";
import { isPasted, mayHoldKey, readPasted } from "../../protocol/text/pasted";
import { namedAddress } from "../../practice/chain/addresses";

const mint = namedAddress("mint");
const other = namedAddress("other");

test.each([
  [` ${mint}\n`, mint],
  [`my private note, and CA: ${mint}.`, mint],
  [`https://pump.fun/coin/${mint}?ref=${other}`, mint],
  [`https://solscan.io/account/${other}#transfers`, other],
  [
    `https://dexscreener.com/solana/${mint.toLowerCase()}?maker=${other}`,
    `dexscreener.com/solana/${mint.toLowerCase()}`,
  ],
  ["https://x.com/ada/status/123?s=20&t=tracker", "https://x.com/ada/status/123"],
  ["look <https://fxtwitter.com/ada/status/123>", "https://fxtwitter.com/ada/status/123"],
  ["bsky.app/profile/ada.bsky.social/post/3kabc", "bsky.app/profile/ada.bsky.social/post/3kabc"],
  [`https://x.com/ada/status/123 ${mint}`, mint],
])("only the address or link is taken from %j", (text, value) => expect(readPasted(text)).toEqual({ value }));

test.each([
  ["", "no link to a coin or a post"],
  ["hunter2", "no link to a coin or a post"],
  ["https://example.com/reset?token=abc", "no link to a coin or a post"],
  [`buy ${mint} or ${other}`, "several addresses"],
  [`0x${"ab".repeat(20)}`, "another chain"],
])("%j is refused with its cause", (text, cause) => expect(readPasted(text).error).toContain(cause));

test("a private key is never sent, however it is written", () => {
  const words = "legal winner thank year wave sausage worth useful legal winner thank yellow".split(" ");
  const phrases = [words.join(" "), words.join(", "), words.map((word, at) => `${at + 1}. ${word}`).join("\n")];
  const keys = [1, 2, 3, 4, 5].flatMap((seed) => {
    const bytes = Buffer.from(Keypair.fromSeed(Buffer.alloc(32, seed)).secretKey);
    const key = bs58.encode(bytes);
    const wrapped = `${key.slice(0, 44)}\n${key.slice(44)}`;
    return [
      key,
      `${mint} ${key}`,
      wrapped,
      JSON.stringify([...bytes]),
      bytes.toString("hex"),
      bytes.toString("base64"),
    ];
  });
  for (const secret of [...phrases, ...keys]) {
    expect([mayHoldKey(secret), isPasted(secret)], secret).toEqual([true, false]);
    expect(readPasted(secret), secret).toEqual({ error: expect.stringContaining("private key") });
  }
});
