import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toDecimalText } from "../../protocol/solana/money";
import { KEYWORDS } from "../../protocol/trading/line/keywords";
import { isOrderLine, parseOrderLine, readsAsCoin } from "../../protocol/trading/line/parse";
import { tradeRequestSchema } from "../../protocol/trading/order";
import { halfFilledLevel, levelsOf } from "../../protocol/trading/levels";

const MINT = "9BB6NFEcjBCtnNLFko2FqVQBq8HHM13kCyYcdQbgpump";
const SEEDED = { seed: 5, numRuns: 500 };

describe("examples", () => {
  test.each([
    [
      "buy 0.5 pepe sl 25 tp 100:50 w2",
      {
        side: "buy",
        lamports: 500_000_000n,
        coin: { text: "pepe" },
        wallets: { numbers: [2] },
        exits: {
          sl_trigger_percentage: 25,
          sl_sell_percentage: 100,
          tp1_trigger_percentage: 100,
          tp1_sell_percentage: 50,
        },
      },
    ],
    ["b .2", { side: "buy", lamports: 200_000_000n }],
    ["sell 50%", { side: "sell", size: 50 }],
    ["sell all bonk", { side: "sell", size: 100, coin: { text: "bonk" } }],
    [`buy 1 ${MINT} slip 15`, { lamports: 1_000_000_000n, coin: { text: MINT }, slippage: 15 }],
    [`buy https://pump.fun/coin/${MINT} 1`, { coin: { text: `https://pump.fun/coin/${MINT}` } }],
    ["buy 0.5 pepe at 30k", { restsAt: { marketCapUsd: 30_000 } }],
    ["  BUY  0,5 SOL $Pepe SL -25 % AT $30 K ", { lamports: 500_000_000n, restsAt: { marketCapUsd: 30_000 } }],
    ["ｂｕｙ ０．５", { lamports: 500_000_000n }],
    ["s stake", { size: "stake" }],
    ["buy 1 $420", { coin: { text: "$420" } }],
    ["buy 10% pepe", { balancePercent: 10 }],
    ["sell 0,5 SOL", { size: { lamports: "500000000" } }],
    ["buy 1 at -30%", { restsAt: { changePercent: -30 } }],
    ["sell half at +50 %", { restsAt: { changePercent: 50 } }],
    ["buy 1 pepe W1-3", { wallets: { numbers: [1, 2, 3] } }],
    ["buy 1 pepe w5, w1–2,2", { wallets: { numbers: [1, 2, 5] } }],
    ["sell all all wallets", { size: 100, wallets: { numbers: "all" } }],
    ["buy 1 pepe P2 tip 0,01 fee .005 sol", { preset: 2, tipSol: 0.01, feeSol: 0.005 }],
    ["buy p2", { preset: 2 }],
    ["buy 1 p2", { preset: 2, mayBeCoin: { text: "p2" } }],
    ["sl 20 pepe w2", { side: "exits", coin: { text: "pepe" }, wallets: { numbers: [2] } }],
    ["tp pepe 2x sl 8k", { side: "exits", coin: { text: "pepe" }, exits: { tp1_trigger_percentage: 100 } }],
  ])("%s", (line, order) => {
    expect(parseOrderLine(line).order).toMatchObject(order);
  });

  test.each([
    ["buy 1,000 pepe", "1,000", /could mean/],
    ["buy 1 000 pepe", "000", /twice/],
    ["buy 1e3", "1e3", /exponent/],
    ["buy -1", "-1", /negative/],
    ["buy 0", "0", /above 0/],
    ["buy 0.1234567891", "0.1234567891", /9 decimals/],
    ["buy 101%", "101%", /0.01 to 100/],
    ["buy 1 at 30%", "30%", /which way/],
    ["buy 1 at -100%", "-100%", /under 100/],
    ["buy 1 tp 1x", "1x", /above 1x/],
    ["buy 1 tip 2", "2", /0 to 1 SOL/],
    ["buy 1 pepe p4", "p4", /p1, p2 and p3/],
    ["buy 1 pepe w3-1", "w3-1", /upwards/],
    ["buy 1 pepe w1-9999999999", "w1-9999999999", /at most 50/],
    ["buy 1 sl 8k sl entry", "sl", /twice/],
    ["sl 8000", "8000", /write \$8000/],
    ["sl 20 50%", "50%", /after a colon/],
    ["tp 2x slip 5", "slip", /buy or a sale/],
    ["trail ", "", /fall from the peak/],
    ["buy all pepe", "all", /amount of SOL/],
    ["buy pepe", "", /how much/],
    ["buy 1 pepe bonk", "bonk", /already names/],
    ["buy 1 sl", "", /needs a fall/],
    ["buy 1 sl 100", "100", /under 100/],
    ["buy 1 sl 10 sl 20", "sl", /twice/],
    ["buy 1 tp 50:120", "50:120", /share/],
    ["buy 1 tp 1 tp 2 tp 3 tp 4 tp 5 tp 6", "tp", /five/],
    ["buy 1 slip 101", "101", /0 to 100/],
    ["buy 1 w1 w2", "w2", /twice/],
    ["sell 0.5 pepe", "0.5", /could be SOL/],
    ["sell 2 sol at 1m", "at", /needs a percentage/],
    ["sell 33.333%", "33.333%", /two decimals/],
    ["sell all sl 5", "sl", /cannot go on a sale/],
    ["sell stake at 1m", "at", /needs a percentage/],
    ["swap 1", "swap", /buy or sell/],
  ])("%s is wrong at '%s'", (line, word, message) => {
    expect(parseOrderLine(line).fault).toMatchObject({ word: { text: word }, message: expect.stringMatching(message) });
  });

  test("a buy's stop with a plus is a fall, as it was in saved lines, and comes with a caution", () => {
    const cautions = ["buy 1 sl +20", "buy 1 sl 20", "sl +20"].map((line) => parseOrderLine(line).order!.caution);
    expect(cautions).toEqual([expect.stringContaining("sl entry+20"), undefined, undefined]);
  });

  test.each([
    ["sl_cap 8000 100", ["sl 8k", "SL 8K", "sl $8,000", "sl $8000", "sl 8 k", "sl 0,008m", "buy 1 sl 8k"]],
    ["sl 20 100", ["sl 20", "sl -20%", "sl 0.8x", "buy 1 sl +20"]],
    ["sl_gain 0 50", ["sl entry:50", "sl Breakeven:50%", "sl +0:50", "sl 1x:50"]],
    ["sl_gain 20 100", ["sl +20", "sl +20 %", "sl 1,2x", "sl entry+20", "buy 1 sl entry+20"]],
    ["tp1 100 100", ["tp 2x", "tp 2X", "tp 2×", "tp x2", "tp 2 x", "tp 100", "buy 1 pepe tp 2 x"]],
    ["tp1 10 25", ["tp 1.1x:25", "tp 1,1X:25"]],
    ["tp1 100 50,tp2_cap 100000 100", ["tp 2x:50 tp 100k"]],
    ["trailing 20 100", ["trail 20", "Trail -20 %", "buy 1 trail 20"]],
  ])("the levels %s", (levels, lines) => {
    for (const line of lines) {
      const read = levelsOf(parseOrderLine(line).order?.exits ?? {});
      expect(read.map((level) => Object.values(level).join(" ")).join(), line).toBe(levels);
    }
  });

  test.each([
    ["buy 1 trail", "trail"],
    ["buy trail 20", "trail"],
    ["buy tip 0.01 sl 20", "tip"],
    ["sell fee 50%", "fee"],
    ["sell all wallets", "wallets"],
    ["buy 1 tp 2 x", "x"],
    ["buy 1 sl 8 k", "k"],
    ["buy 1 sl 20 x trail 20", "x"],
    ["buy 1 p7", "p7"],
  ])("%s still names the coin %s", (line, coin) => {
    expect(parseOrderLine(line).order?.coin?.text).toBe(coin);
  });

  test("every example that completion offers can be read", () => {
    for (const [keyword, { on, examples }] of Object.entries(KEYWORDS))
      for (const start of on.map((kind) => ({ buy: "buy 1 pepe", sell: "sell all pepe", exits: "" })[kind]))
        for (const [value] of examples) expect(parseOrderLine(`${start} ${keyword} ${value}`).fault).toBeUndefined();
  });

  test("a search is not an order", () => {
    expect(["b", "buy", "bonk 1", "big sells 100", "b ", " sell x"].filter(isOrderLine)).toEqual(["b ", " sell x"]);
  });
});

describe("properties", () => {
  const hundredths = (max: number) => fc.integer({ min: 1, max }).map((count) => count / 100);
  const buys = fc.record({
    lamports: fc.bigInt({ min: 1n, max: 10n ** 15n }),
    coin: fc.stringMatching(/^[a-z][a-z0-9]{0,9}$/).filter(readsAsCoin),
    wallet: fc.integer({ min: 1, max: 30 }),
    slippage: hundredths(10_000),
    stop: hundredths(9_999),
    target: fc.tuple(hundredths(1_000_000), hundredths(10_000)),
    thousands: fc.integer({ min: 1, max: 999 }),
  });
  const partsOf = (buy: typeof buys extends fc.Arbitrary<infer Buy> ? Buy : never) => [
    toDecimalText(buy.lamports, 9),
    buy.coin,
    `w${buy.wallet}`,
    `slip ${buy.slippage}`,
    `sl ${buy.stop}`,
    `tp ${buy.target.join(":")}`,
    `at ${buy.thousands}k`,
    `trail ${buy.stop}`,
    `tp $${buy.thousands},000`,
    `tip ${buy.thousands / 1_000}`,
    "p3",
  ];

  test("every figure is read exactly, in any order, spacing and letter case", () => {
    const shuffled = buys.chain((buy) =>
      fc.tuple(fc.constant(buy), fc.shuffledSubarray(partsOf(buy), { minLength: 11 })),
    );
    fc.assert(
      fc.property(shuffled, fc.constantFrom(" ", "  ", "\t", "\u00a0"), fc.boolean(), ([buy, parts], gap, shout) => {
        const line = `buy ${parts.join(" ")}`.replaceAll(" ", gap);
        const { order } = parseOrderLine(shout ? line.toUpperCase() : line);
        expect(order).toMatchObject({
          lamports: buy.lamports,
          slippage: buy.slippage,
          wallets: { numbers: [buy.wallet] },
        });
        expect(order).toMatchObject({
          restsAt: { marketCapUsd: buy.thousands * 1_000 },
          tipSol: buy.thousands / 1_000,
          preset: 3,
        });
        expect(order?.coin?.text.toLowerCase()).toBe(buy.coin);
        expect(levelsOf(order?.exits ?? {})).toEqual([
          { id: "sl", trigger: buy.stop, sellPercent: 100 },
          { id: "trailing", trigger: buy.stop, sellPercent: 100 },
          { id: expect.stringMatching(/^tp[12]$/), trigger: buy.target[0], sellPercent: buy.target[1] },
          { id: expect.stringMatching(/^tp[12]_cap$/), trigger: buy.thousands * 1_000, sellPercent: 100 },
        ]);
      }),
      SEEDED,
    );
  });

  test("one spoiled figure is the word that the error points at", () => {
    fc.assert(
      fc.property(
        buys,
        fc.constantFrom(0, 3, 4, 5, 6, 7, 9),
        fc.constantFrom("1e3", "1..2", "7q"),
        (buy, at, spoiled) => {
          const parts = partsOf(buy).map((part, index) => (index === at ? part.replace(/\S+$/, spoiled) : part));
          const line = `buy ${parts.join(" ")}`;
          const { fault } = parseOrderLine(line);
          expect(line.slice(fault?.word.start, fault?.word.end)).toBe(spoiled);
        },
      ),
      SEEDED,
    );
  });

  test("any text gives either a fault inside it, or a request that the server's schema takes", () => {
    const vocabulary = "sl tp slip at w1 all stake sol % 0 1 50 0.5 100:50 30k pepe constructor"
      .concat(" trail tip fee p2 w1-3 wallets entry 2x +20 -30% 10%")
      .split(" ");
    const word = fc.oneof({ arbitrary: fc.constantFrom(...vocabulary), weight: 6 }, fc.string({ unit: "binary" }));
    let orders = 0;
    fc.assert(
      fc.property(fc.constantFrom("buy", "s", "sl", "tp"), fc.array(word, { maxLength: 6 }), (verb, words) => {
        const line = [verb, ...words].join(" ");
        const { order, fault } = parseOrderLine(line);
        if (fault) return void expect(line.slice(fault.word.start, fault.word.end)).toBe(fault.word.text);
        orders++;
        const terms = {
          ...order,
          side: order.size ? "sell" : "buy",
          amount: order.size,
          amountLamports: order.lamports?.toString(),
        };
        const request = { tradeId: "t", tokenAddress: MINT, ...terms };
        expect(tradeRequestSchema.safeParse(request).error).toBeUndefined();
        expect(halfFilledLevel(order.exits ?? {})).toBeUndefined();
      }),
      { ...SEEDED, numRuns: 5_000 },
    );
    expect(orders).toBeGreaterThan(100);
  });
});
