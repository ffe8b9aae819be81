import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { walletChangeOf } from "../../src/panes/orders/costs";
import { expectAccessible } from "./support/accessibility";
import { cursorRow, enterPractice, expect, pane, press, test } from "./support/fixtures";
import { holdRequests } from "./support/hold-requests";
import {
  backstage,
  choose,
  highlighted,
  palette,
  preview,
  previewed,
  sendLine,
  typeInPalette,
  watchTrades,
} from "./support/palette";

test("a line is previewed, sent as previewed, and saved to a key", async ({ page, mintwire }) => {
  const { api, launch, statuses } = await backstage(mintwire);
  const mint = await launch("PEPE");
  const [first, other] = await api.get("/wallets");
  await api.call("PUT", `/wallets/${other.id}/activate`);
  const trades = watchTrades(page);
  await page.goto(`${mintwire.url}/login`);
  await page.getByRole("button", { name: "Enter practice" }).press("Enter");
  await expect(page.getByRole("contentinfo")).toContainText("Wallet 2");

  await test.step("an error points at its word", async () => {
    await press(page, "Control+k");
    await page.keyboard.type("buy 0.5 pepe sl 250 w1");
    await expect(palette(page).locator("mark")).toHaveText("250");
    await expect(palette(page).getByRole("alert")).toContainText("under 100%");
    await press(page, "Enter");
  });

  await test.step("Enter waits for the preview of this very text", async () => {
    await typeInPalette(page, "buy 0.05 pe");
    await expect(highlighted(page)).toContainText("PEPE");
    await press(page, "Tab");
    await expect(page.getByRole("combobox", { name: "Command palette" })).toHaveValue("buy 0.05 PEPE ");
    await page.keyboard.type("w1");
    await previewed(page);
    const release = await holdRequests(page, "**/api/orders/preview");
    await page.keyboard.type(" sl 25 tp 100:50 slip 15");
    await press(page, "Enter");
    await expect(highlighted(page)).toContainText("waiting for the preview");
    release();
    await previewed(page);
    expect(trades).toEqual([]);
  });

  await expect(preview(page)).toContainText(mint);
  await expect(preview(page)).toContainText(/Wallet 1.*0\.05 SOL.*Price impact.*Venue fee.*Network fee.*Tip.*Platform/);
  await expectAccessible(page);
  const minimum = await preview(page).locator("dt:has-text('Minimum · slip 15%') + dd").innerText();
  const atMost = parseFloat(await preview(page).locator("dt:has-text('Total with fees') + dd").innerText());
  await press(page, "Enter", "Enter");
  await expect.poll(statuses).toEqual(["filled"]);
  const [order] = await api.get("/orders");
  expect(order).toMatchObject({ mint, walletId: first.id, amountIn: "50000000" });
  expect(Math.floor(Number(order.minOut) / 1e6)).toBe(Number(minimum.replaceAll(",", "")));
  const paid = -Number(walletChangeOf("buy", order.fill)) / 1e9;
  expect(paid).toBeLessThanOrEqual(atMost);
  expect(paid).toBeCloseTo(atMost, 2);
  await expect
    .poll(async () => (await api.get("/automations")).protections[0]?.levels)
    .toMatchObject([
      { id: "sl", trigger: 25, sellPercent: 100 },
      { id: "tp1", trigger: 100, sellPercent: 50 },
    ]);

  await test.step("a saved line keeps its coin when a namesake arrives", async () => {
    await typeInPalette(page, "b .02 pepe w1");
    await previewed(page);
    await press(page, "ArrowDown", "Enter");
    await expect(page.getByRole("textbox", { name: "New key" })).toBeFocused();
    await press(page, "Alt+1", "Enter");
    await expect(page.getByRole("dialog")).toBeHidden();
    await launch("PEPE");
    await press(page, "Alt+1");
    await expect.poll(statuses).toEqual(["filled", "filled"]);
    expect(trades[1]).toMatchObject({ tokenAddress: mint, walletId: first.id, amountLamports: "20000000" });
  });

  await sendLine(page, `buy 0.5 https://pump.fun/coin/${mint} at 3k w1`);
  await expect
    .poll(async () => (await api.get("/automations")).resting)
    .toMatchObject([{ mint, walletId: first.id, amountLamports: "500000000", marketCapUsd: 3_000, status: "waiting" }]);

  await typeInPalette(page, "sell all pepe");
  await expect(palette(page)).toContainText("Wallet 2 holds no PEPE. It is in w1.");
  await sendLine(page, "sell all pepe w1");
  await expect.poll(() => api.get("/positions")).toEqual([]);
  expect(trades).toHaveLength(3);
});

test("namesakes are asked about, and a pasted address is that coin or is explained", async ({ page, mintwire }) => {
  const { api, launch, statuses } = await backstage(mintwire);
  const mints = [await launch("PEPE"), await launch("PEPE"), await launch("PEPE")];
  const trades = watchTrades(page);
  await enterPractice(page, mintwire.url);

  await typeInPalette(page, "buy 0.1 pepe");
  await expect(palette(page)).toContainText("3 coins are called PEPE. Which one?");
  await press(page, "ArrowDown");
  const chosen = (await highlighted(page).getAttribute("data-value")) ?? "";
  expect(chosen).toBe(await palette(page).getByRole("option").nth(1).getAttribute("data-value"));
  expect(mints).toContain(chosen);
  await launch("PEPE");
  await expect(palette(page)).toContainText("4 coins are called PEPE", { timeout: 20_000 });
  await expect(highlighted(page)).toHaveCount(1);
  await expect(highlighted(page)).toHaveAttribute("data-value", chosen);
  await press(page, "Enter");
  await previewed(page);

  const field = page.getByRole("combobox", { name: "Command palette" });
  await field.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await field.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await field.dispatchEvent("keydown", { key: "Enter", repeat: true });
  await expect(preview(page)).toContainText(chosen);
  expect(trades).toEqual([]);
  await press(page, "Enter");
  await expect.poll(statuses).toEqual(["filled"]);
  expect(trades).toMatchObject([{ tokenAddress: chosen }]);

  const forms = ["  % ", "https://pump.fun/coin/%", "solscan.io/token/%?cluster=x", "https://dexscreener.com/solana/%"];
  for (const [at, form] of forms.entries()) {
    const mint = mints[at % mints.length] ?? "";
    await press(page, "/");
    await page.keyboard.insertText(form.replace("%", mint));
    await expect(highlighted(page)).toHaveAttribute("data-value", mint);
    await press(page, "Enter");
    await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", mint);
  }
  const [{ walletAddress }] = await api.get("/wallets");
  await typeInPalette(page, "buy 1 ");
  await page.keyboard.insertText(walletAddress);
  await expect(palette(page).getByRole("alert")).toContainText(/wallet/i);
  await expect(palette(page).locator("mark")).toHaveText(walletAddress);
  await expectAccessible(page);

  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  const secret = bs58.encode(Keypair.generate().secretKey);
  await press(page, "Control+k");
  await page.keyboard.insertText(secret);
  await expect(palette(page)).toContainText("a private key");
  expect(asked.join()).not.toContain(secret);

  await test.step("the palette keeps the focus, reaches its last entry, and hands the focus back", async () => {
    await press(page, "Escape", "g", "t");
    // Not by role, since the palette hides the page from screen readers.
    const opener = page.locator('[data-pane="tokens"] input').first();
    await opener.focus();
    await press(page, "Control+k");
    for (const key of ["Tab", "Shift+Tab"]) {
      await press(page, key);
      await expect(field).toBeFocused();
    }
    await opener.focus();
    await expect(field).toBeFocused();

    const options = palette(page).getByRole("option");
    const atFirst = await options.count();
    await press(page, "ArrowUp");
    expect(await options.count()).toBeGreaterThan(atFirst);
    await expect(options.last()).toHaveAttribute("aria-selected", "true");
    await expect(options.last()).toBeInViewport();

    await press(page, "Escape");
    await expect(opener).toBeFocused();
    await press(page, "Control+k");
    await page.mouse.click(5, 300);
    await expect(palette(page)).toBeHidden();
    await expect(opener).toBeFocused();
  });
});

test("drills move a coin, and an order that the price outran is retried on one key", async ({ page, mintwire }) => {
  const { api, statuses } = await backstage(mintwire);
  const trades = watchTrades(page);
  await enterPractice(page, mintwire.url);
  await choose(page, "drill launch", "launch a coin");
  await expect(page.getByRole("dialog").getByLabel("Ticker")).toBeFocused();
  await page.keyboard.type("ZAP");
  await press(page, "Enter");
  await expect(cursorRow(page, "Tokens")).toContainText("ZAP");
  const mint = await cursorRow(page, "Tokens").getAttribute("data-id");
  const marketCap = async () => (await api.get(`/coins/resolve?q=${mint}`)).marketCap;

  await press(page, "Shift+R");
  await choose(page, "quick buy");
  await expect(page.getByRole("combobox", { name: "Command palette" })).toHaveValue("buy 0.1 ");
  await previewed(page);
  expect(trades).toEqual([]);

  // With its refresh held back, the preview on screen is of the price before the move.
  await page.route("**/api/orders/preview", () => {});
  await page.waitForRequest("**/api/orders/preview");
  await mintwire.drill("move", { mint, percent: 20 });
  await press(page, "Enter");
  await expect(page.getByRole("button", { name: /Retry/ })).toBeVisible();
  await press(page, "Shift+R", "Shift+R");
  await expect.poll(async () => (await statuses())[0]).toBe("filled");
  const [failed, retried] = trades;
  expect(trades).toHaveLength(2);
  expect(retried).toMatchObject({ tokenAddress: mint, walletId: failed?.walletId, amountLamports: "100000000" });
  expect(retried?.tradeId).not.toBe(failed?.tradeId);
  expect(retried?.minOut).toBeUndefined();
  await expect(page.getByRole("button", { name: /Retry/ })).toBeHidden();

  const before = await marketCap();
  await choose(page, "drill run", "ZAP rises");
  await expect.poll(marketCap).toBeGreaterThan(before * 1.45);
  await choose(page, "drill rug", "ZAP is dumped");
  await expect.poll(marketCap).toBeLessThan(before / 2);
  await choose(page, "drill grad", "ZAP completes");
  await expect.poll(async () => (await api.get(`/coins/resolve?q=${mint}`)).stage).toBe("graduated");
  await expect(pane(page, "Positions")).toContainText("ZAP");

  await test.step("a freezable coin is bought only after a confirmation", async () => {
    const { mint: frozen } = await mintwire.drill("launch", { symbol: "ICE", freezable: true });
    await choose(page, frozen, "ICE");
    await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", frozen);
    await press(page, "b");
    await expect(page.getByRole("button", { name: /Buy anyway/ })).toBeVisible();
    await press(page, "Shift+R", "Shift+O", "Enter");
    await expect(page.getByRole("dialog")).toBeHidden();
    expect(trades).toHaveLength(3);

    await page.unroute("**/api/orders/preview");
    await sendLine(page, "b .2");
    await expect(page.getByRole("dialog")).toContainText("Buy 0.2 SOL of ICE");
    await press(page, "Tab", "Enter");
    await expect(pane(page, "Positions")).toContainText("ICE");
    expect(trades.slice(3)).toMatchObject([
      { tokenAddress: frozen, amountLamports: "200000000", allowFreezable: true },
    ]);
  });
});
