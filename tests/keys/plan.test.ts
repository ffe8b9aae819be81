import { expect, test } from "vitest";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import { parseOrderLine } from "../../protocol/trading/line/parse";
import type { Position } from "../../protocol/trading/position";
import type { Wallet } from "../../protocol/wallets/wallet";
import { findable, type NamedCoin } from "../../src/commands/order-line/coin-search";
import { complete } from "../../src/commands/order-line/complete";
import { type Known, type Outcome, planOrder } from "../../src/commands/order-line/plan";

const coin = (mint: string, symbol: string, name = symbol) => ({ mint, symbol, name }) as NamedCoin;
const wallets = [1, 2].map((number) => ({ id: `id${number}`, walletName: `Wallet ${number}` }) as Wallet);
const coins = [coin("a", "PEPE"), coin("b", "pe\u200bpe"), coin("c", "BONK", "Good dog"), coin("d", "SL", "Slow")];
const known: Known = {
  wallets,
  wallet: wallets[0],
  cursor: undefined,
  positions: [{ mint: "b", walletId: "id2" } as Position],
  coins: coins.map(findable),
  coinsAreFresh: true,
};

function plan(line: string, changes: Partial<Known> = {}): Outcome {
  const { order, fault } = parseOrderLine(line);
  return order ? planOrder(line, order, { ...known, ...changes }) : { state: "wrong", fault };
}
const completions = (line: string) =>
  complete(line, plan(line), known, defaultSettings.tradingPreferences).map((completion) => completion.line);

test("only a whole ticker that is nobody else's names a coin", () => {
  expect(plan("buy 1 $bonk w2")).toMatchObject({ plan: { coin: { mint: "c" }, legs: [{ wallet: { id: "id2" } }] } });
  expect(plan("buy 1 bon")).toMatchObject({ state: "asking", choices: [{ mint: "c" }] });
  expect(plan("buy 1 dog")).toMatchObject({ state: "asking", choices: [{ mint: "c" }] });
  expect(plan("buy 1 pepe")).toMatchObject({ state: "asking", choices: [{ mint: "a" }, { mint: "b" }] });
  expect(plan("buy 1 bonk", { coinsAreFresh: false })).toEqual({ state: "waiting" });
});

test("the cursor's coin is taken only when the line names none", () => {
  expect(plan("b .2", { cursor: coins[0] })).toMatchObject({ plan: { coin: { mint: "a" } } });
  expect(plan("b .2 nothing", { cursor: coins[0] })).toMatchObject({ fault: { word: { text: "nothing" } } });
  expect(plan("b .2").state).toBe("wrong");
});

test("a highlighted position lends its wallet to its own coin, and to no other", () => {
  const onPosition = { cursor: coins[1], cursorWallet: wallets[1] };
  expect(plan("b .2", onPosition)).toMatchObject({ plan: { coin: { mint: "b" }, legs: [{ wallet: { id: "id2" } }] } });
  expect(plan("sell all pepe", onPosition)).toMatchObject({
    plan: { coin: { mint: "b" }, legs: [{ wallet: { id: "id2" } }] },
  });
  expect(plan("buy 1 bonk", onPosition)).toMatchObject({
    plan: { coin: { mint: "c" }, legs: [{ wallet: { id: "id1" } }] },
  });
});

test("a sale looks among holdings, and never changes wallet unasked", () => {
  expect(plan("sell all pepe w2")).toMatchObject({ plan: { coin: { mint: "b" } } });
  expect(plan("sell all pepe")).toMatchObject({ fault: { message: expect.stringContaining("It is in w2") } });
  expect(plan("sell all bonk").state).toBe("wrong");
  expect(plan("sell all pepe w3")).toMatchObject({ fault: { word: { text: "w3" } } });
});

test("several wallets are those named, or all of the primary one's kind, or on a sale those that hold the coin", () => {
  const mixed = { wallets: [...wallets, { id: "id3", walletName: "Paper", paper: true } as Wallet] };
  const ids = (line: string, changes = {}) =>
    plan(line, { ...mixed, ...changes }).plan.legs.map(({ wallet }) => wallet.id);
  expect(ids("buy 1 bonk all wallets")).toEqual(["id1", "id2"]);
  expect(ids("buy 1 bonk all wallets", { wallet: mixed.wallets[2] })).toEqual(["id3"]);
  // The row under the cursor decides, so a key pressed on a paper position never reaches real wallets.
  const onPaperRow = { cursor: coins[2], cursorWallet: mixed.wallets[2] };
  expect(ids("buy 1 all wallets", onPaperRow)).toEqual(["id3"]);
  expect(ids("buy 1 all wallets", { ...onPaperRow, cursorWallet: wallets[1], wallet: mixed.wallets[2] })).toEqual([
    "id1",
    "id2",
  ]);
  expect(ids("sell half pepe all wallets")).toEqual(["id2"]);
  expect(ids("sl 20 pepe all wallets")).toEqual(["id2"]);
  expect(ids("sell half pepe w1,2")).toEqual(["id1", "id2"]);
  expect(plan("buy 1 bonk w1-3", mixed).fault).toMatchObject({
    word: { text: "w1-3" },
    message: expect.stringContaining("paper"),
  });
  expect(plan("buy 1 bonk w1-3").fault.message).toBe("You have no wallet 3.");
  expect(plan("sell half pepe all wallets", { ...mixed, wallet: mixed.wallets[2] }).state).toBe("wrong");
});

test("p2 is a preset, and if a coin has that ticker too, the user is asked", () => {
  const squatted = { ...known, cursor: coins[2], coins: [...coins, coin("e", "P2")].map(findable) };
  expect(plan("buy 1 p2", { cursor: coins[2] })).toMatchObject({ plan: { coin: { mint: "c" }, order: { preset: 2 } } });
  const offered = complete("buy 1 p2", plan("buy 1 p2", squatted), squatted, defaultSettings.tradingPreferences);
  expect(offered.map(({ line }) => line)).toEqual(["buy 1 p2 c ", "buy 1 e "]);
  expect(plan("buy 1 p2 bonk", squatted).state).toBe("ready");
});

test("wallets and positions that are not read yet are not taken for none", () => {
  const saying = (what: string) => ({ fault: { message: `Your ${what} have not loaded yet.` } });
  expect(plan("sell all pepe w2", { positions: null })).toMatchObject(saying("positions"));
  expect(plan("buy 1 bonk w2", { wallets: null })).toMatchObject(saying("wallets"));
  expect(plan("buy 1 bonk", { positions: null }).state).toBe("ready");
});

test("completion offers what may come next, and writes a mint where a ticker would not do", () => {
  expect(completions("buy ")).toEqual(["buy 0.1 ", "buy 0.5 ", "buy 10% "]);
  expect(completions("sell a")).toContain("sell all ");
  expect(completions("buy 1 bo sl 5")).toEqual(["buy 1 BONK sl 5"]);
  expect(completions("buy 1 pepe")).toEqual(["buy 1 a ", "buy 1 b "]);
  expect(completions("buy 1 slo")).toEqual(["buy 1 d "]);
  expect(completions("buy 1 bonk s")).toEqual(["buy 1 bonk sl ", "buy 1 bonk slip "]);
  expect(completions("buy 1 bonk w")).toEqual(["buy 1 bonk w1 ", "buy 1 bonk w2 ", "buy 1 bonk w1-2 "]);
  expect(completions("buy 1 bonk t")).toEqual(["buy 1 bonk tp ", "buy 1 bonk trail ", "buy 1 bonk tip "]);
  expect(completions("sl e")).toEqual(["sl entry ", "sl entry+20 "]);
  expect(completions("buy 1 bonk tp ")).toContain("buy 1 bonk tp 100:50 ");
});
