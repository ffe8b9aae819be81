import { readFile } from "node:fs/promises";
import { enterPractice as enterAsScript } from "../support/api-client";
import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, cursorRow, expect, pane, press, test } from "./support/fixtures";

/** More than the socket's recent orders, and than a page. */
const REFUSALS = 210;

test.use({ timezoneId: "Pacific/Kiritimati" });

test("an order's timeline and costs, the daily P&L, filters beyond the recent orders, and the export", async ({
  terminal: page,
  mintwire,
}) => {
  test.slow();
  const [orders, dialog] = [pane(page, "Orders"), page.getByRole("dialog")];
  await expect(orders).toContainText("No orders yet");
  await press(page, "g", "o", "p");
  await expect(orders).toContainText("Nothing realised yet");

  const mint = await cursorOnNewCoin(page, mintwire, "=SUM(A1)");
  await press(page, "b");
  await expect(orders).toContainText("1 trade");
  await press(page, "s", "5");
  await expect(orders).toContainText("2 trades");
  await expect(orders.getByRole("figure")).toContainText(/Realised in all −0\.002\d SOL/);
  const today = new Date().toLocaleDateString("en-CA", { timeZone: "Pacific/Kiritimati" });
  await expect(orders.locator("time")).toHaveAttribute("datetime", today);
  await expectAccessible(page);

  await press(page, "g", "o", "j", "Enter");
  await expect(orders.getByRole("row")).toHaveCount(2);
  await press(page, "End", "Enter");
  await expect(dialog.getByRole("group", { name: "Timeline" })).toContainText(
    /Key pressed.*Received.*Signed and sent.*Filled in slot/,
  );
  await expect(dialog.getByRole("group", { name: "Costs" })).toContainText(
    /Network fee0\.0001\d+ SOL.*Refundable rent/,
  );
  await expectAccessible(page);
  await press(page, "Enter");
  await expect(dialog).toBeHidden();

  // An open terminal would draw each refusal.
  const terminalUrl = page.url();
  await page.goto(`${mintwire.url}/api/health`);
  const socket = await (await enterAsScript(mintwire.url)).socket();
  for (let count = 0; count < REFUSALS; count++) {
    socket.send("trade", { tradeId: `r${count}`, side: "buy", tokenAddress: mint, amountLamports: "9000000000000" });
    await socket.next("trade_response");
  }
  socket.socket.close();

  await page.route("**/api/history/orders*", (route) => route.abort());
  await page.goto(terminalUrl);
  await expect(orders.getByRole("alert")).toContainText("Error loading order history");
  await page.unroute("**/api/history/orders*");
  await orders.getByRole("button", { name: "Try again" }).press("Enter");
  await expect(orders.getByRole("button", { name: "Load older orders" })).toBeVisible();
  await press(page, "g", "o", "End");
  await expect(orders.getByRole("grid")).toHaveAttribute("aria-rowcount", String(REFUSALS + 2));

  await press(page, "f");
  await expect(dialog.getByLabel("Coin")).toBeFocused();
  await page.keyboard.type("nothing");
  await press(page, "Enter");
  await expect(orders).toContainText("No orders match");
  await press(page, "f");
  await dialog.getByLabel("Coin").fill(" $=sum ");
  await press(page, "Tab", "f", "i", "Enter");
  await expect(orders.getByRole("row")).toHaveCount(2);
  await press(page, "j");
  await expect(cursorRow(page, "Orders")).toContainText(/Sell=SUM\(A1\).*realised −0\.002/);

  const download = page.waitForEvent("download");
  await orders.getByRole("button", { name: "Export CSV" }).press("Enter");
  expect((await download).suggestedFilename()).toBe(`mintwire-practice-orders-${today}.csv`);
  expect((await readFile(await (await download).path(), "utf8")).trim().split("\r\n")).toEqual([
    expect.stringMatching(/^created_at,status,side,symbol,/),
    expect.stringContaining(`,filled,sell,"'=SUM(A1)",${mint},"Wallet 1",manual,pump,`),
    expect.stringContaining(`,filled,buy,"'=SUM(A1)",${mint},`),
  ]);
});
