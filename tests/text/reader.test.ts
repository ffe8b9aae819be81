import fc from "fast-check";
import { expect, test } from "vitest";
import { WRAPPED_SOL } from "../../protocol/solana/programs";
import { fold } from "../../protocol/text/fold";
import { isPasted, mayHoldKey, mistakeIn } from "../../protocol/text/pasted";
import { coinAddressesIn } from "../../protocol/text/addresses";
import { marksIn, termsOfTicker } from "../../protocol/text/marks";
import { newKey } from "../support/funds-rig";
import { wallet } from "../support/market";

const MINT = wallet("mint");
const POOL = wallet("pool");
const OTHER = wallet("other");
const USDC = "EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v";

const wide = (text: string) => text.replace(/[!-~]/g, (one) => String.fromCharCode(one.charCodeAt(0) + 0xfee0));
const read = (text: string) => marksIn(text).map(({ kind, text: found }) => `${kind} ${found}`);

test.each([
  `https://jup.ag/swap?sell=${WRAPPED_SOL}&buy=${MINT}&referrer=${OTHER}`,
  `https://jup.ag/swap/${WRAPPED_SOL}-${MINT}`,
  `jup.ag/swap/${MINT}-${USDC}`,
  `https://raydium.io/swap/?inputMint=${WRAPPED_SOL}&outputMint=${MINT}`,
  `https://birdeye.so/token/${MINT}/${POOL}?chain=solana`,
  `https://gmgn.ai/sol/token/abc_${MINT}`,
  `https://example.com/open?url=https%3A%2F%2Fpump.fun%2Fcoin%2F${MINT}`,
  `[chart](https://pump.fun/coin/${MINT}).`,
  `合约${MINT}快买`,
  wide(MINT),
  `${MINT.slice(0, 20)}\u00ad${MINT.slice(20)}`,
  `CA\u200b${MINT}\u2069`,
  `${MINT}™`,
  `${MINT}¹`,
  `100%${MINT}`,
])("%s names the coin", (text) => {
  expect(coinAddressesIn(text)).toEqual([MINT]);
  expect(isPasted(text)).toBe(true);
});

test("two coins are never read as one, and SOL alone is still an address", () => {
  for (const text of [
    `jup.ag/swap/${MINT}-${OTHER}`,
    `pump.fun/${MINT},pump.fun/${OTHER}`,
    `pump.fun/${MINT} ${OTHER}`,
  ])
    expect(coinAddressesIn(text), text).toEqual([MINT, OTHER]);
  expect(coinAddressesIn(`solscan.io/token/${WRAPPED_SOL}`)).toEqual([WRAPPED_SOL]);
});

test.each([
  "＄WIF",
  "＄ＷＩＦ",
  "$𝐖𝐈𝐅",
  "刚买了$WIF",
  "$WIFを買った",
  "$WIF를 샀다",
  "ซื้อ$WIFแล้ว",
  "_$WIF_",
  "$\u200bW\u200dIF's",
])("%s holds the ticker", (text) => expect(read(text)).toEqual(["ticker WIF"]));

test.each(["$100", "US$5k", "A$AP", "ada@example.com", "$ABCDEFGHIJKLMNOPQ", "$ WIF"])("%s holds none", (text) =>
  expect(read(text)).toEqual([]),
);

test("a ticker may be in any script, or in two", () => {
  expect(marksIn("$旺财を").flatMap(termsOfTicker)).toEqual(["旺财", "旺财を"]);
  expect(marksIn("$AI助手 $CAFE\u0301 $ПЕПЕ").flatMap(termsOfTicker)).toEqual(["ai", "ai助手", "cafe", "пепе"]);
});

test("a link ends where its sentence goes on", () => {
  expect(read("看https://a.io/x，买＠ada的＃币 (https://a.io/é?b=$C).")).toEqual([
    "link https://a.io/x",
    "mention ada",
    "hashtag 币",
    "link https://a.io/é?b=$C",
  ]);
});

test("places count the code points of the text as written, whatever normalising would do to it", () => {
  const filler = fc.string({ unit: fc.constantFrom(..."ﬁ™㍿😀𝐖é\u0301\u200b…ｶﾞ ") });
  const property = fc.property(filler, filler, fc.constantFrom("＄𝐖𝐈𝐅", "$WIF", "＠ada"), (before, after, mark) => {
    const text = `${before} ${mark} ${after}`;
    expect(marksIn(text).map(({ indices }) => [...text].slice(...indices).join(""))).toEqual([mark]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("accents are dropped, but marks that make another letter are kept", () => {
  expect(["Café", "CAFE\u0301", "ｃａｆｅ\u200b"].map(fold)).toEqual(["cafe", "cafe", "cafe"]);
  expect(["バス", "ﾊﾞｽ", "ハス"].map(fold)).toEqual(["バス", "バス", "ハス"]);
});

test.each(["wait...what", "Supercalifragilisticexpialidocio", "Dr.Who"])("%s is searched for as a name", (text) =>
  expect([isPasted(text), mayHoldKey(text)]).toEqual([false, false]),
);

test("what only looks like an address says why, and a key is never looked up", () => {
  expect(mistakeIn(`${MINT.slice(0, 4)}…${MINT.slice(-4)}`)).toContain("shortened");
  expect(mistakeIn(MINT.slice(0, 38))).toContain("missing");
  expect(mistakeIn("pepe")).toBeUndefined();
  const { text, bytes } = newKey();
  for (const key of [text, `${MINT} ${text}`, JSON.stringify([...bytes])])
    expect([isPasted(key), mayHoldKey(key), mistakeIn(key)]).toEqual([false, true, expect.stringContaining("key")]);
});
