import fc from "fast-check";
import { expect, test } from "vitest";
import { parseOrderLine } from "../../protocol/trading/line/parse";
import { parseRule } from "../../protocol/trading/line/rule";

const ADDRESS = "6EF8rrecthR5Dkzon8Nwu78hRvfCKubJ14M5uBEwF6P2";
const SEEDED = { seed: 1, numRuns: 300 };
/** Without the places of its words. */
const meaningOf = (value: unknown) =>
  JSON.parse(
    JSON.stringify(value, (key, part) =>
      ["word", "start", "end", "mayBeCoin"].includes(key) ? undefined : typeof part === "bigint" ? String(part) : part,
    ),
  );

test.each([
  [
    "when @ada ca buy 0.5 sl 25 max 3 for 8h",
    {
      trigger: { on: "posts", handles: [{ text: "ada" }], pick: "ca" },
      buy: { lamports: 500_000_000n, exits: { sl_trigger_percentage: 25 } },
      max: 3,
      seconds: 28_800,
    },
  ],
  [
    "when @ada @bob ticker mc<60k dev<5 buy 0.2 p2",
    {
      trigger: { handles: [{ text: "ada" }, { text: "bob" }] },
      conditions: [
        { figure: "mc", is: "<", bound: 60_000 },
        { figure: "dev", bound: 5 },
      ],
      buy: { preset: 2 },
      max: 1,
      seconds: 86_400,
    },
  ],
  [
    'when tier1 "listing" coin buy 0.1 w3',
    { trigger: { tiers: [1], phrases: ["listing"], pick: "coin" }, buy: { wallets: { numbers: [3] } } },
  ],
  ["when launch pump dev<5 bundle<10 buy 0.05 max 10", { trigger: { on: "launch", launchpads: ["pump"] }, max: 10 }],
  [`when dev ${ADDRESS} buy 1`, { trigger: { on: "dev", address: ADDRESS } }],
  ["when migrate pepe buy 1 tp 50", { trigger: { on: "migrate", coin: "pepe" } }],
  ['when wallet "Big Whale" buy 0.3 mirror', { trigger: { on: "wallet", name: "Big Whale" }, mirror: true }],
  ["when post https://x.com/ada/status/12 buy 0.1", { trigger: { on: "post", postId: "12" }, seconds: 60 }],
  ['when @ada "buy max for" ca buy 1', { trigger: { phrases: ["buy max for"] }, max: 1 }],
])("%s", (line, rule) => {
  expect(parseRule(line)).toMatchObject({ rule });
});

test.each([
  "WHEN  @ada  TIER 1 “new coin” CA MC < 60 k age<5m BUY 0,5 SOL sl 25 MAX 3 FOR 1h 30m ",
  'when x.com/ada tier1 "new coin" ca mc＜$60,000 age < 300s max 3 for 90 min buy .5 sl -25',
])("%s reads as its clean form", (line) => {
  const clean = parseRule('when @ada tier1 "new coin" ca mc<60k age<5m buy 0.5 sl 25 max 3 for 90m');
  expect(clean.rule).toBeDefined();
  expect(meaningOf(parseRule(line)).rule?.conditions).toEqual(meaningOf(clean).rule.conditions);
  expect(parseRule(line).rule).toMatchObject({
    ...meaningOf({ trigger: clean.rule!.trigger }),
    max: 3,
    seconds: 5_400,
    buy: { lamports: 500_000_000n },
  });
});

test.each([
  ["when @ada ca buy 1 mxa 3", "mxa", /max or for/],
  ["when ada ca buy 1", "ada", /starts with whose posts/],
  ["when @ada buy 1", "", /Say which coin/],
  ["when @ada ca coin buy 1", "coin", /only one/],
  ["when @ada ca", "", /Say what to buy/],
  ["when tier4 ca buy 1", "tier4", /tiers are/],
  ['when @ada "open ca buy 1', '"open ca buy 1', /Close the quotation/],
  ["when @ada ca cap<5 buy 1", "cap<5", /one of mc, age/],
  ["when @ada ca age<5 buy 1", "age<5", /Add a unit/],
  ["when @ada ca dev<0 buy 1", "dev<0", /No coin's/],
  ["when @ada ca dev>100 buy 1", "dev>100", /No coin's/],
  ["when @ada ca mc>60k mc<50k buy 1", "mc<50k", /over \$60,000 and under \$50,000/],
  ["when @ada ca holders>5 holders<6 buy 1", "holders<6", /No coin's/],
  ["when launch age>1m buy 1", "age>1m", /never that old/],
  ["when launch fourmeme buy 1", "fourmeme", /launchpads pump/],
  ["when dev bob buy 1", "bob", /not a Solana address/],
  ["when launch buy 1 pepe", "pepe", /finds its own coin/],
  ["when launch buy 10%", "10%", /amount of SOL/],
  ["when launch buy 1 at 30k", "at", /buys at once/],
  ["when launch buy 1 w1-3", "w1-3", /one wallet/],
  ["when launch buy 1 max 2 sl banana", "banana", /./],
  ["when launch buy 1 max 0", "0", /from 1 to 1000/],
  ["when launch buy 1 for 31d", "31d", /at most 30 days/],
  ["when launch buy 1 mirror", "mirror", /follows a wallet/],
])("%s points at %j", (line, text, message) => {
  const { fault } = parseRule(line);
  expect(fault?.message).toMatch(message);
  expect(line.slice(fault!.word.start, fault!.word.end)).toBe(text);
});

test("a rule's buy means what the order line means, wherever its limits stand", () => {
  const parts = fc.shuffledSubarray([
    "sl 25",
    "tp 2x:50",
    "trail 20",
    "slip 15",
    "tip 0.01",
    "fee 0.005",
    "w2",
    "p3",
    "max 3",
    "for 2h",
    "dev<5",
  ]);
  fc.assert(
    fc.property(parts, (chosen) => {
      const order = parseOrderLine(`buy 0.5 ${chosen.filter((part) => !/^(max|for|dev)/.test(part)).join(" ")}`).order;
      expect(meaningOf(parseRule(`when launch buy 0.5 ${chosen.join(" ")}`).rule!.buy)).toEqual(meaningOf(order));
    }),
    SEEDED,
  );
});

test("any text gives a bounded rule, or a fault whose word is where it says", () => {
  const word = fc.oneof(
    fc.constantFrom(
      ...`@ada tier1 ca coin launch dev migrate wallet pump buy 0.5 sl max for 8h 3 mc<5k mc < > " “ mirror ${ADDRESS}`.split(
        " ",
      ),
    ),
    fc.string({ unit: "grapheme", maxLength: 4 }),
  );
  fc.assert(
    fc.property(fc.constantFrom("when", "when launch", "when @ada ca buy 1"), fc.array(word), (start, words) => {
      const line = [start, ...words].join(" ");
      const { rule, fault } = parseRule(line);
      if (fault) expect(fault.word.start <= fault.word.end && fault.word.end <= line.length).toBe(true);
      else expect(rule.max >= 1 && rule.max <= 1_000 && rule.seconds >= 1 && rule.seconds <= 30 * 86_400).toBe(true);
    }),
    SEEDED,
  );
});
