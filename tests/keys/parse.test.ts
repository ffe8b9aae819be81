import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toDecimalText } from "../../protocol/solana/money";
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
        wallet: { number: 2 },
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
    ["buy 0.5 pepe at 30k", { marketCapUsd: 30_000 }],
    ["  BUY  0,5 SOL $Pepe SL -25 % AT $30 K ", { lamports: 500_000_000n, marketCapUsd: 30_000 }],
    ["ｂｕｙ ０．５", { lamports: 500_000_000n }],
    ["s stake", { size: "stake" }],
    ["buy 1 $420", { coin: { text: "$420" } }],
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
    ["buy 50%", "50%", /amount of SOL/],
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
    ["sell 2 sol", "2 sol", /share of the holding/],
    ["sell 33.333%", "33.333%", /two decimals/],
    ["sell all sl 5", "sl", /cannot go on a sale/],
    ["sell stake at 1m", "at", /needs a percentage/],
    ["swap 1", "swap", /buy or sell/],
  ])("%s is wrong at '%s'", (line, word, message) => {
    expect(parseOrderLine(line).fault).toMatchObject({ word: { text: word }, message: expect.stringMatching(message) });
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
  ];

  test("every figure is read exactly, in any order, spacing and letter case", () => {
    const shuffled = buys.chain((buy) =>
      fc.tuple(fc.constant(buy), fc.shuffledSubarray(partsOf(buy), { minLength: 7 })),
    );
    fc.assert(
      fc.property(shuffled, fc.constantFrom(" ", "  ", "\t", "\u00a0"), fc.boolean(), ([buy, parts], gap, shout) => {
        const line = `buy ${parts.join(" ")}`.replaceAll(" ", gap);
        const { order } = parseOrderLine(shout ? line.toUpperCase() : line);
        expect(order).toMatchObject({ lamports: buy.lamports, slippage: buy.slippage, wallet: { number: buy.wallet } });
        expect(order?.marketCapUsd).toBe(buy.thousands * 1_000);
        expect(order?.coin?.text.toLowerCase()).toBe(buy.coin);
        expect(levelsOf(order?.exits ?? {})).toEqual([
          { id: "sl", trigger: buy.stop, sellPercent: 100 },
          { id: "tp1", trigger: buy.target[0], sellPercent: buy.target[1] },
        ]);
      }),
      SEEDED,
    );
  });

  test("one spoiled figure is the word that the error points at", () => {
    fc.assert(
      fc.property(buys, fc.constantFrom(0, 3, 4, 5, 6), fc.constantFrom("1e3", "1..2", "7x"), (buy, at, spoiled) => {
        const parts = partsOf(buy).map((part, index) => (index === at ? part.replace(/\S+$/, spoiled) : part));
        const line = `buy ${parts.join(" ")}`;
        const { fault } = parseOrderLine(line);
        expect(line.slice(fault?.word.start, fault?.word.end)).toBe(spoiled);
      }),
      SEEDED,
    );
  });

  test("any text gives either a fault inside it, or a request that the server's schema takes", () => {
    const vocabulary = "sl tp slip at w1 all stake sol % 0 1 50 0.5 100:50 30k pepe constructor".split(" ");
    const word = fc.oneof({ arbitrary: fc.constantFrom(...vocabulary), weight: 6 }, fc.string({ unit: "binary" }));
    let orders = 0;
    fc.assert(
      fc.property(fc.constantFrom("buy", "s"), fc.array(word, { maxLength: 6 }), (verb, words) => {
        const line = [verb, ...words].join(" ");
        const { order, fault } = parseOrderLine(line);
        if (fault) return void expect(line.slice(fault.word.start, fault.word.end)).toBe(fault.word.text);
        orders++;
        const size = order.side === "buy" ? { amountLamports: String(order.lamports) } : { amount: order.size };
        const request = { tradeId: "t", tokenAddress: MINT, side: order.side, exits: order.exits, ...size };
        expect(tradeRequestSchema.safeParse(request).error).toBeUndefined();
        expect(halfFilledLevel(order.exits ?? {})).toBeUndefined();
      }),
      { ...SEEDED, numRuns: 3_000 },
    );
    expect(orders).toBeGreaterThan(100);
  });
});
