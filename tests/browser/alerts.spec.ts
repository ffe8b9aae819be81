import { enterPractice as enterAsScript } from "../support/api-client";
import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, expect, pane, press, test } from "./support/fixtures";
import { choose } from "./support/palette";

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
  await expect(page.getByRole("link", { name: "Messages, 1 unread" })).toBeVisible();
  expect(await script.get("/orders")).toHaveLength(1);

  await page.evaluate(() => (document.hasFocus = () => false));
  await script.call("POST", "/orders", { tradeId: "away", side: "sell", tokenAddress: mint, amount: 100 });
  await expect.poll(shown).toEqual([["Practice (simulated): Sold PEPE", expect.stringContaining("tokens for")]]);
});
