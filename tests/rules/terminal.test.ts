import { describe, expect, test } from "vitest";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import { parseRule } from "../../protocol/trading/line/rule";
import type { Rule } from "../../protocol/trading/rule";
import type { Wallet } from "../../protocol/wallets/wallet";
import { completeRule } from "../../src/commands/rule-line/complete-rule";
import { draftOf, withoutWallet } from "../../src/commands/rule-line/draft";
import { ruleExamples } from "../../src/commands/rule-line/examples";
import { isOneWord } from "../../src/commands/rule-line/one-word";
import { resultOf } from "../../src/panes/automations/rules/rule-result";
import { wallets$ } from "../../src/state/account";

const [ONE, TWO, THREE] = [
  "So11111111111111111111111111111111111111112",
  "TokenkegQfeZyiNwAJbNbGKPFXCWuBvf9Ss623VQ5DA",
  "ATokenGPvbdGVxr1b2hvZbsiqW5xWH25efTNsLJA8knL",
] as const;
const wallets = [
  { id: "real", walletName: "Main", isActive: true },
  { id: "paper", walletName: "Paper", paper: true },
] as Wallet[];
const names = {
  authors: ["ada", "Adam", "bob"],
  followed: [
    { name: "Big Whale", address: ONE },
    { name: "twin", address: TWO },
    { name: "Twin", address: THREE },
  ],
  wallets,
  settings: defaultSettings,
};
const offered = (line: string) => completeRule(line, names).map(({ word }) => word);

describe("completion", () => {
  test.each<[string, string[]]>([
    ["when ", ["launch", "dev", "migrate", "wallet", "@ada", "@Adam", "@bob", "tier1", "tier2", "tier3"]],
    ["when @a", ["@ada", "@Adam"]],
    ["WHEN BO", ["@bob"]],
    ["when @ada ", ["ca", "ticker", "coin", "@Adam", "@bob", "tier1", "tier2", "tier3"]],
    ["when @ada ca b", ["buy", "bundle<10"]],
    ["when @ada ca bundle < 5 b", ["buy"]],
    ["when launch p", ["pump"]],
    ["when launch pump p", []],
    ["when dev ", []],
    ["when wallet ", ['"Big Whale"', TWO, THREE]],
    ['when wallet "big w', ['"Big Whale"']],
    ["when wallet tw", [TWO, THREE]],
    ["when wallet twin buy 1 m", ["max", "mirror"]],
    ["when launch buy ", ["0.1", "0.5"]],
    ["when launch buy 1 m", ["max"]],
    ["when launch buy 1 max 3 m", []],
    ["when launch buy 1 a", []],
    ["when launch buy 1 w", ["w1", "w2"]],
    ["when launch buy 1 trail ", ["20", "30:50"]],
    ["when launch buy 1 for ", ["30m", "8h", "7d"]],
    ["when nonsense ", []],
  ])("%j offers %j", (line, words) => expect(offered(line)).toEqual(words));

  test("whichever suggestion is taken, the line is a rule or has a way on", () => {
    let lines = ["when @ada ", "when launch ", "when migrate ", "when wallet "];
    for (let depth = 0; depth < 3; depth++) {
      lines = lines.flatMap((line) => completeRule(line, names).map((next) => next.line));
      expect(lines.length).toBeGreaterThan(20);
      lines = lines.filter((_, at) => at % Math.ceil(lines.length / 60) === 0);
      expect(lines.filter((line) => !parseRule(line).rule && offered(line).length === 0)).toEqual([]);
    }
  });

  test("the examples are rules", () => {
    expect(ruleExamples().map(([line]) => parseRule(line).fault)).toEqual([undefined, undefined, undefined]);
  });
});

test.each<[string, string, Partial<Rule> | undefined, object]>([
  ["the wallet on screen", "when launch buy 1 ", undefined, { walletId: "real" }],
  ["the line's own wallet", "when launch buy 1 w2", undefined, {}],
  ["an edit keeps its wallet", "when launch buy 2", { status: "paused" }, { walletId: "paper", replaces: "old" }],
  ["an edit that names another", "when launch buy 2 w1", { status: "armed" }, { replaces: "old" }],
  ["an ended rule is not replaced", "when launch buy 2", { status: "done" }, { walletId: "paper" }],
])("a draft: %s", (_, line, edited, expected) => {
  wallets$.set(wallets);
  const rule = edited && ({ id: "old", walletId: "paper", ...edited } as Rule);
  expect(draftOf(line, parseRule(line).rule!, rule)).toEqual({ line: line.trimEnd(), ...expected });
});

test("only the wallet's word is taken out of a line", () => {
  expect(withoutWallet('when @w1 "w1" ca buy 1 W2 sl 25')).toBe('when @w1 "w1" ca buy 1 sl 25');
  expect(withoutWallet("when launch buy 1 w2")).toBe("when launch buy 1");
});

test("a handle cannot add words to a rule", () => {
  expect(["ada.bsky.social", "ada ca buy 99", "a<1", 'a"', ""].filter(isOneWord)).toEqual(["ada.bsky.social"]);
});

test("a rule's result is its own trips and positions, and unknown while any part is", () => {
  const groups = [
    { key: "mine", totalLamports: "-100" },
    { key: "", totalLamports: "7000" },
  ];
  const held = { ruleId: "mine", realisedLamports: "30", unrealisedLamports: "5" };
  const manual = { ruleId: null, realisedLamports: "900", unrealisedLamports: null };
  expect(resultOf("mine", groups, [held, manual])).toEqual({ lamports: "-65", open: 1 });
  expect(resultOf("mine", groups, [{ ...held, unrealisedLamports: null }])).toBeNull();
  expect(resultOf("mine", undefined, [held])).toBeNull();
  expect(resultOf("mine", groups, undefined)).toBeNull();
});
