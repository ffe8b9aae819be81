import { enterPractice as enterAsScript } from "../support/api-client";
import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, cursorRow, expect, pane, press, test } from "./support/fixtures";
import { backstage, choose } from "./support/palette";

test("a double click buys once, and a tab that is not in use shows a notification", async ({
  terminal: page,
  mintwire,
}) => {
  // A headless browser has no desktop to show one on, so the calls are recorded.
  await page.evaluate(() => {
    const shown: unknown[] = [];
    class Recorded {
      static permission = "default";
      static requestPermission = async () => (Recorded.permission = "granted");
      constructor(title: string, { body }: { body: string }) {
        shown.push([title, body]);
      }
    }
    Object.assign(window, { shown, Notification: Recorded });
  });
  const shown = () => page.evaluate(() => Reflect.get(window, "shown") as unknown);
  const script = await enterAsScript(mintwire.url);

  await choose(page, "test alerts");
  const delivery = page.getByRole("group", { name: "Alert Delivery" });
  await expect(delivery).toContainText("Practice mode has no Telegram bot.");
  await expect(delivery.getByRole("button", { name: "Allow" })).toBeFocused();
  await press(page, "Enter");
  await expect(delivery.getByRole("button", { name: "Show a test" })).toBeFocused();
  await expectAccessible(page);
  await press(page, "Escape");

  const mint = await cursorOnNewCoin(page, mintwire);
  await pane(page, "Tokens").getByRole("button", { name: "Buy 0.1 SOL" }).dblclick();
  await expect(page.getByText("Transaction confirmed!")).toBeVisible();
  expect(await script.get("/orders")).toHaveLength(1);

  await page.evaluate(() => (document.hasFocus = () => false));
  await script.call("POST", "/orders", { tradeId: "away", side: "sell", tokenAddress: mint, amount: 100 });
  await expect.poll(shown).toEqual([["Practice (simulated): Sold PEPE", expect.stringContaining("tokens for")]]);
});

test("an alert is set from the palette, sounds as it fires, and one key goes to its coin", async ({
  terminal: page,
  mintwire,
}) => {
  await page.evaluate(() => {
    const waves = new Set<string>();
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      waves.add(this.type);
      start.call(this, when);
    };
    Object.assign(window, { waves });
  });
  const mint = await cursorOnNewCoin(page, mintwire);
  await press(page, "Control+k");
  await page.keyboard.insertText("alert 20%");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Say which way: +20% or -20%.");
  await page.getByRole("combobox").fill("alert -2");
  await press(page, "Tab");
  await expect(page.getByRole("region", { name: "Alert preview" })).toContainText(/falls 20% from now, to about \$/);
  await press(page, "Enter");
  await expect(page.getByText("Alert set")).toBeVisible();
  await press(page, "g", "a");
  const row = pane(page, "Automations").getByRole("row", { name: /PEPE when MC falls to/ });
  await expect(row).toContainText("waiting");

  await mintwire.drill("move", { mint, percent: -25 });
  await expect(page.getByText(/^PEPE fell past \$/).first()).toBeVisible();
  await expect(row).toContainText("fired");
  expect(await page.evaluate(() => [...Reflect.get(window, "waves")])).toEqual(["square"]);

  // The key needs no more than the stored inbox.
  await page.reload();
  await expect(row).toContainText("fired");
  await expect(async () => {
    await press(page, "Shift+A");
    await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", mint, { timeout: 1_000 });
  }).toPass();
  await expect(page.getByRole("link", { name: /unread/ })).toHaveCount(0);

  // Where another wallet holds the coin, the next key must act on that wallet. The chart follows, in Automations too.
  const { api } = await backstage(mintwire);
  const [, second] = await api.get("/wallets");
  await api.call("POST", "/orders", { tradeId: "held", side: "buy", tokenAddress: mint, walletId: second.id });
  await expect(pane(page, "Positions")).toContainText("PEPE");
  await expect(pane(page, "Chart")).toContainText("Wallet 1");
  await expect(pane(page, "Automations")).toContainText("Unprotected");
  await press(page, "g", "a", "Home");
  await expect(pane(page, "Chart")).toContainText("Wallet 2");
  await press(page, "Shift+A");
  await expect(pane(page, "Positions")).toHaveAttribute("data-focused", "true");
  await expect(cursorRow(page, "Positions")).toContainText("PEPE");
});
