import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, cursorRow, enterPractice, expect, pane, press, test } from "./support/fixtures";
import { backstage, watchTrades } from "./support/palette";

test.use({ viewport: { width: 2560, height: 1440 } });

test("twelve positions show, and four keys sell half of the fifth and never of another", async ({ page, mintwire }) => {
  const trades = watchTrades(page);
  await enterPractice(page, mintwire.url);
  const today = page.getByRole("contentinfo").getByText("realised today (UTC)");
  await expect(today).toContainText("+0.0000 SOL");
  await cursorOnNewCoin(page, mintwire);
  await press(page, "g", "c", "b");
  await expect(page.getByText(/^Bought .* PEPE for 0\.1000 SOL at \$[\d.]+k MC · Wallet 1$/)).toBeVisible();

  const { api } = await backstage(mintwire);
  const exits = { sl_trigger_percentage: 30, sl_sell_percentage: 100 };
  for (let number = 2; number <= 12; number++) {
    const { mint } = await mintwire.drill("launch", { symbol: `COIN${number}` });
    await api.call("POST", "/orders", { tradeId: `t${number}`, side: "buy", tokenAddress: mint, exits });
  }
  const rows = pane(page, "Positions").locator("[data-id]");
  await expect(rows).toHaveCount(12);
  const fifthRow = await rows.nth(4).getAttribute("data-id");
  const fifth = (await api.get("/positions")).find(({ id }: { id: string }) => id === fifthRow);

  await press(page, "g", "f", "g", "5", "s", "5");
  await expect(today).toContainText(/−0\.00\d\d SOL/);
  expect(trades.at(-1)).toMatchObject({ side: "sell", amount: 50, tokenAddress: fifth.mint });
  await expect(cursorRow(page, "Positions")).toContainText(/^5.*\$[\d.]+k→\$[\d.]+k.*Protected −2\d%.*Wallet 1$/);
  await expect(rows.last()).toBeInViewport({ ratio: 0.99 });
  await expectAccessible(page);

  await page.setViewportSize({ width: 1366, height: 768 });
  await press(page, "v", "1");
  const headings = (name: string) => pane(page, name).getByRole("row").first();
  await expect(headings("Positions")).toContainText("Entry → MCP&L SOLP&L %Stop");
  await expect(rows.nth(7)).toBeInViewport({ ratio: 0.99 });
  // Beside a visiting pane, figures give way and tickers do not.
  await press(page, "Shift+V");
  await expect(headings("Positions")).not.toContainText("Entry");
  await expect(headings("Tokens")).toContainText("MC");
  const ticker = cursorRow(page, "Positions").getByText(fifth.symbol, { exact: true }).first();
  expect(await ticker.evaluate((text) => text.clientWidth > 0 && text.clientWidth === text.scrollWidth)).toBe(true);

  await api.call("POST", "/orders", { tradeId: "out", side: "sell", amount: 100, tokenAddress: fifth.mint });
  await expect(rows).toHaveCount(11);
  await press(page, "g", "4", "g", "5");
  await expect(page.getByText("You have no position 5.")).toBeVisible();
  await press(page, "s", "5", "g", "1", "p");
  await expect(page.getByRole("dialog")).toContainText("Here comes PEPE");
  expect(trades).toHaveLength(2);

  // Numbered afresh, the sixth would become the fifth.
  await page.reload();
  await expect(rows.nth(4)).toHaveText(/^6/);
});
