import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, cursorRow, enterPractice, expect, pane, press, test } from "./support/fixtures";
import { holdRequests } from "./support/hold-requests";

const rowsOf = (page: Page) => pane(page, "Tokens").locator("[data-id]");
const expectRows = (page: Page, mints: string[]) =>
  expect.poll(() => rowsOf(page).evaluateAll((rows) => rows.map((row) => row.dataset.id))).toEqual(mints);

async function search(page: Page, text: string) {
  await press(page, "g", "t", "f");
  await page.keyboard.insertText(text);
  await press(page, "Enter");
}

/** Calls the API as the user whose terminal the page is. */
async function callAs(page: Page, url: string, method: string, path: string, data: object) {
  const { user } = await (await page.request.post(`${url}/api/auth/practice`)).json();
  const headers = { authorization: `Bearer ${user.accessToken}` };
  const reply = await page.request.fetch(`${url}/api${path}`, { method, data, headers });
  expect(reply.ok(), await reply.text()).toBe(true);
  return reply.json();
}

test("lists, search, the watchlist and filters work from the keyboard", async ({ terminal: page, mintwire }) => {
  const { drill, url } = mintwire;
  const tokens = pane(page, "Tokens");
  await expect(tokens).toContainText("Waiting for launches");
  const { mint: frog } = await drill("launch", { symbol: "FROG", name: "Green Frog" });
  const { mint: moon } = await drill("launch", { symbol: "MOON" });
  const { mint: odd } = await drill("launch", { symbol: "=SUM(A1)", name: "<img src=x>\u202egnp" });
  await drill("graduate", { mint: frog });
  await drill("move", { mint: moon, percent: 40 });
  await expectRows(page, [odd, moon, frog]);

  // A stranger's name is text, and cannot turn the row around.
  await expect(rowsOf(page).first().getByRole("gridcell").first()).toContainText("=SUM(A1) <img src=x>gnp");
  await expect(page.locator('img[src="x" i]')).toHaveCount(0);

  await press(page, "g", "t", "o");
  await expectRows(page, [frog, moon, odd]);
  await press(page, "r");
  await expectRows(page, [odd, moon, frog]);
  await press(page, "2");
  await expectRows(page, [moon, odd]);
  await press(page, "3");
  await expectRows(page, [frog]);
  await press(page, "4");
  await expect(tokens).toContainText("Your watchlist is empty");

  await search(page, " green fr");
  await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", frog);
  await search(page, `https://pump.fun/coin/${moon}?ref=${frog}`);
  await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", moon);
  const saved = page.waitForResponse(
    (reply) => reply.request().method() === "PUT" && reply.url().endsWith("watchlist"),
  );
  await press(page, "m");
  await saved;
  await search(page, "nothing like it");
  await expect(tokens).toContainText("No coin matches");
  await search(page, `0x${"ab".repeat(20)}`);
  await expect(tokens.getByRole("alert")).toContainText("another chain");

  await page.reload();
  await expectRows(page, [odd, moon, frog]);
  await press(page, "g", "t", "4");
  await expectRows(page, [moon]);
  await press(page, "1");
  await callAs(page, url, "PATCH", "/settings", { tokenFilters: { marketCap: { min: 30_000, max: null } } });
  await expectRows(page, [frog]);
  await callAs(page, url, "PATCH", "/settings", { tokenFilters: { launchpad: ["bonk"] } });
  await expect(tokens).toContainText("No tokens found, Adjust your filters");
});

test("a card explains itself, and the chart follows it", async ({ terminal: page, mintwire, context }) => {
  const chart = pane(page, "Chart");
  await expect(chart).toContainText("No coin chosen");
  const mint = await cursorOnNewCoin(page, mintwire);
  await press(page, "c");
  const card = cursorRow(page, "Tokens");
  await expect(cursorRow(page, "Feed")).toContainText(/1 coin.*PEPE/);
  await expect(card).toContainText(/Cites the post \(anyone can\)/);
  await expect(card).toContainText(/Dev 1\.7%.*Top 10 \d+%.*Bundle 0\.0%.*Sniper 0\.0%/);
  await expect(card.getByRole("link")).toHaveAttribute("href", `https://pump.fun/coin/${mint}`);
  await expect(card.getByRole("img", { name: "pump" })).toBeVisible();
  await expect(card.getByTitle(/^Bonding curve: 50\.\d%$/)).toBeVisible();
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await card.getByTitle("Copy the address").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(mint);

  const plot = chart.getByRole("img", { name: /^PEPE/ });
  await expect(plot).toHaveAccessibleName(/of 1s\. Last \$1\d\.\d\dk$/);
  await expect(chart.getByRole("link", { name: "Charts by TradingView" })).toBeVisible();
  await press(page, "b");
  await expect(plot).toHaveAccessibleName(/Cost \$1\d\.\d\dk\. Buy 0\.10$/);
  await mintwire.drill("rug", { mint });
  await expect(plot).toHaveAccessibleName(/Dev sold/);
  await expect(card.locator("[data-warning]").filter({ hasText: "Creator has sold" })).toBeVisible();
  await expect(chart.getByRole("list", { name: "Recent trades" })).toContainText("Sell");
  await expectAccessible(page);

  await press(page, "i");
  const details = page.getByRole("dialog");
  await expect(details).toContainText("it is not the author's endorsement");
  await expect(details.getByRole("list", { name: "Warnings" })).toContainText("has sold some of it");
  await expect(details.getByRole("list", { name: "Dev wallets" })).toContainText("0.00%");
  await expectAccessible(page);
  await press(page, "Escape");
  await expect(details).toBeHidden();

  await press(page, "g", "c", "4", "p");
  await expect(plot).toHaveAccessibleName(/of 1m\. Last 0\.0₇\d{4}\. Cost/);
  await expect(chart.locator("header")).toContainText(/PEPE.*Wallet/);
  await press(page, "s", "5");
  await expect(plot).toHaveAccessibleName(/\. Sell 0\.\d\d/);
  const { mint: other } = await mintwire.drill("launch", { symbol: "OTHER" });
  await search(page, other);
  await expect(chart.getByRole("img", { name: /^OTHER/ })).toBeVisible();
  await press(page, "g", "p", "j");
  await expect(plot).toBeVisible();
});

test("says so while it waits, and when the server refuses", async ({ page, mintwire }) => {
  const { mint } = await mintwire.drill("launch", { symbol: "SLOW" });
  const held: (() => void)[] = [];
  let holding = true;
  let chartFails = true;
  await page.routeWebSocket(/api\/socket/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((frame) => {
      const { method } = JSON.parse(String(frame));
      if (method === "watch_chart" && chartFails) {
        socket.send(JSON.stringify({ type: "chart_failed", data: { mint, error: "The node cannot be reached." } }));
      } else if (holding && ["search_tokens", "subscribe"].includes(method)) held.push(() => server.send(frame));
      else server.send(frame);
    });
  });
  await page.route(`**/api/coins/${mint}`, (route) => route.abort());
  await enterPractice(page, mintwire.url);
  await expect(pane(page, "Tokens")).toContainText("Searching…");
  holding = false;
  for (const send of held) send();
  await expectRows(page, [mint]);
  await press(page, "g", "t", "j");
  await expect(pane(page, "Chart").getByRole("alert")).toContainText("The node cannot be reached.");
  chartFails = false;
  await press(page, "i");
  await expect(page.getByRole("dialog")).toContainText("Could not load the coin's details");
  await press(page, "Escape");
  await expect(pane(page, "Chart")).toContainText("SLOW");
  await expect(pane(page, "Chart").getByRole("alert")).toHaveCount(0);
});

test("on a phone a post's tokens are a dialog, from which one can buy", async ({ terminal: page, mintwire }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const { postId } = await mintwire.drill("post", { text: "Say hello to $CAT" });
  const arrive = await holdRequests(page, "**/assets/TokensDialog-*.js");
  await page.getByRole("button", { name: "Search Tokens" }).click();
  // Giving up on the dialog ends its search, as closing it does.
  await press(page, "Escape", "g", "t");
  await expect(pane(page, "Tokens").getByRole("button", { name: "New", pressed: true })).toBeVisible();
  arrive();

  await press(page, "g", "f");
  await page.getByRole("button", { name: "Search Tokens" }).click();
  const dialog = page.getByRole("dialog", { name: "Tokens" });
  await expect(dialog).toContainText("No tokens found, Adjust your filters");
  await mintwire.drill("launch", { symbol: "CAT" });
  await mintwire.drill("launch", { symbol: "KITTY", postId });
  await expect(dialog).toContainText("Found 2 tokens");
  const cat = dialog.getByRole("row").filter({ hasText: "Ticker is in the post" });
  await expect(cat).toContainText("First");
  await cat.getByRole("button", { name: "Buy 0.1 SOL" }).click();
  await expect(cat).toContainText("Held");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Close" }).click();
  await expect(dialog).toBeHidden();
});
