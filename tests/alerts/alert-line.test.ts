import { expect, test } from "vitest";
import { isAlertLine, parseAlertLine } from "../../protocol/trading/line/alert";
import { findable } from "../../src/commands/order-line/coin-search";
import { completeAlert, explainAlert, planAlert } from "../../src/commands/order-line/plan-alert";

const cap = (marketCapUsd: number) => ({ on: "marketCap", marketCapUsd });
const move = (percent: number) => ({ on: "move", percent });

test.each([
  [cap(50_000), ["50k", "$50K", "50 k", "50000", "50,000", "at 50k", "５０ｋ"]],
  [move(-20), ["-20%", "−20 %", "-20", "0.8x"]],
  [move(50), ["+50%", "+50", "1.5x"]],
  [{ on: "developerSold" }, ["dev", "DEV", "when developer"]],
  [{ on: "migration" }, ["migrate", "migration", "graduates"]],
])("%o", (trigger, spellings) => {
  for (const spelling of spellings)
    expect(parseAlertLine(`Alert  ${spelling} `), spelling).toEqual({ alert: { trigger, expiresInSeconds: 86_400 } });
});

test("the coin and the time may come anywhere, and a search is no alert", () => {
  for (const line of ["alert dev $dev for 8h", "alert for 8 hours on $dev dev"])
    expect(parseAlertLine(line).alert).toMatchObject({ coin: { text: "$dev" }, expiresInSeconds: 28_800 });
  expect(["alert ", "alert", "alerts on", "test alert "].map(isAlertLine)).toEqual([true, false, false, false]);
});

test.each([
  ["alert pepe", "", /Say what to wait for/],
  ["alert 20%", "20%", /\+20% or -20%/],
  ["alert 50", "50", /Write 50k/],
  ["alert -100%", "-100%", /less than 100%/],
  ["alert +0%", "+0%", /not be 0/],
  ["alert 1x", "1x", /not be 0/],
  ["alert 0k", "0k", /above 0/],
  ["alert 5q", "5q", /not a number/],
  ["alert 50k dev", "dev", /one thing.*\$dev/],
  ["alert dev pepe wif", "wif", /already names a coin/],
  ["alert dev for", "", /needs a time/],
  ["alert dev for ever", "ever", /needs a time/],
  ["alert dev for 8d", "8d", /7 days/],
])("%s points at its fault", (line, word, message) => {
  const { fault } = parseAlertLine(line);
  expect([line.slice(fault!.word.start, fault!.word.end), fault!.message]).toEqual([
    word,
    expect.stringMatching(message),
  ]);
});

const coin = (symbol: string, mint: string) => ({ symbol, mint, name: symbol, marketCap: 40_000 });
const coins = [coin("PEPE", "MintA"), coin("PEPE", "MintB"), coin("WIF", "MintC"), coin("DEV", "MintD")];
const known = (cursor?: object) => ({ coins: coins.map(findable), coinsAreFresh: true, cursor });
const plan = (line: string, cursor?: object) => planAlert(line, parseAlertLine(line), known(cursor));

test.each([
  ["alert ", ["alert 50k ", "alert -20% ", "alert +50% ", "alert dev ", "alert migrate "]],
  ["alert mi", ["alert migrate "]],
  ["alert wi", ["alert WIF "]],
  ["alert de", ["alert dev ", "alert MintD "]],
  ["alert 50k pepe", ["alert 50k MintA ", "alert 50k MintB "]],
  ["alert 50k wif ", ["alert 50k wif for "]],
  ["alert 50k wif for 8", ["alert 50k wif for 8h "]],
  ["alert 20% ", []],
])("%j is completed", (line, lines) => {
  expect(completeAlert(line, plan(line), known()).map((completion) => completion.line)).toEqual(lines);
});

test("the preview says what will happen, to the named coin or the one under the cursor", () => {
  expect(plan("alert dev").fault.message).toMatch(/Name a coin/);
  expect(plan("alert dev wif", coins[0]).plan.coin.mint).toBe("MintC");
  expect(explainAlert(plan("alert -20% for 3d", coins[0]).plan)).toBe(
    "Tells you once, when the market cap falls 20% from now, to about $32.0k. The market cap is $40.0k now. " +
      "It waits on the server for 3 days, with the tab closed too, and trades nothing.",
  );
  expect(explainAlert(plan("alert 50k wif").plan)).toMatch(/rises to \$50,000.*24 hours/);
});
