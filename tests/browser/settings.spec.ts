import type { Page } from "@playwright/test";
import { enterPractice as enterAsScript } from "../support/api-client";
import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, cursorRow, enterPractice, expect, pane, press, test } from "./support/fixtures";
import { stageSocket } from "./support/staged-socket";

const section = (page: Page, name: string) => pane(page, "Settings").getByRole("group", { name, exact: true });

test("settings are typed, refused with a cause, saved by keyboard, and in effect at once", async ({
  terminal: page,
  mintwire,
}) => {
  await mintwire.drill("post", { text: "A post to hide" });
  await expect(pane(page, "Feed")).toContainText("A post to hide");
  await press(page, "g", "s");
  const feed = section(page, "Twitter Feed Settings");
  const followers = feed.getByLabel("Minimum Follower Count");
  const save = pane(page, "Settings").getByRole("button", { name: "Save", exact: true });
  await expect(followers).toHaveValue("1000");
  await press(page, "Tab");
  await expect(followers).toBeFocused();

  await followers.fill("1 000");
  await expect(save).toBeHidden();
  await followers.fill("lots");
  await press(page, "Enter");
  await expect(feed.getByRole("alert")).toHaveText('"lots" is not a number.');
  await followers.fill("$1.5K");
  const blacklist = feed.getByLabel("Blacklisted Accounts");
  for (const typed of ["@Name", " name ", "x.com/Name?s=21"]) {
    await blacklist.fill(typed);
    await press(page, "Enter");
  }
  await blacklist.evaluate((input) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "other\r\nPRACTICE_DRILLDESK\n");
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await press(page, "Enter");
  await expect(feed.getByRole("listitem")).toHaveText(["@Name", "@other", "@PRACTICE_DRILLDESK"]);
  await press(page, "Enter");
  await expect(page.getByText("Twitter feed settings have been saved successfully.")).toBeVisible();
  await expect(followers).toHaveValue("1500");
  await expect(save).toBeHidden();
  await expect(pane(page, "Feed")).toContainText("Your filters hide 1 post");

  const trading = section(page, "Trading Preferences");
  const quickBuy = trading.getByLabel("Quick Buy Amount");
  await press(page, "PageDown", "PageDown", "ArrowUp", "ArrowUp", "ArrowDown");
  await expect(quickBuy).toHaveValue("0.11");
  await quickBuy.fill("0,25 SOL");
  await trading.getByLabel("Priority Fee", { exact: true }).fill("abc");
  await trading.getByLabel("MEV Protection").press("Space");
  await expect(trading.getByLabel("Auto Priority Fee")).toBeHidden();
  await expect(trading.getByLabel("Bribe Amount")).toHaveValue("0.01");
  await press(page, "Tab", "Space");
  await expect(trading.getByLabel("Bribe Amount")).toBeHidden();

  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  // The page may still be reading the settings back from the last save.
  await page.route("**/api/settings", async (route) => {
    if (route.request().method() === "GET") return route.fallback();
    await released;
    await route.abort();
  });
  await press(page, "Enter");
  await expect(trading.getByRole("button", { name: "Saving..." })).toBeDisabled();
  release();
  await expect(page.getByText("An error occurred while saving trading preferences. Please try again.")).toBeVisible();
  await expect(quickBuy).toHaveValue("0,25 SOL");
  await page.unroute("**/api/settings");

  const filters = section(page, "Token Filters");
  await filters.getByLabel("Market Cap min").fill("2k");
  await filters.getByLabel("Market Cap max").fill("1,000");
  await expect(filters.getByRole("alert")).toHaveText("It must not be above the maximum of 1000.");
  await expectAccessible(page);
  await filters.getByRole("button", { name: "Discard" }).click();
  await save.click();
  await expect(page.getByText("Trading preferences have been saved successfully.")).toBeVisible();

  await page.getByRole("radio", { name: "Dark" }).check();
  await press(page, "Enter");
  await expect(page.locator("html")).toHaveClass(/dark/);
  expect(await page.evaluate(() => localStorage.getItem("vite-ui-theme"))).toBe("dark");
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect(quickBuy).toHaveValue("0.25");
  await expect(page.locator("html")).toHaveClass(/dark/);
});

test("Settings and Messages say when they are loading, and when they could not", async ({ page, mintwire }) => {
  let failing = false;
  const waiting: (() => Promise<void>)[] = [];
  await page.route(/\/api\/(settings|messages)$/, (route) =>
    failing ? route.abort() : void waiting.push(() => route.abort()),
  );
  await page.clock.install();
  await enterPractice(page, mintwire.url);
  await press(page, "g", "m");
  await expect(pane(page, "Messages")).toContainText("Loading messages...");
  await press(page, "g", "s");
  await expect(pane(page, "Settings")).toContainText("Loading settings...");
  failing = true;
  await Promise.all(waiting.map((abort) => abort()));

  const afterRetries = (name: string, text: string) =>
    expect(async () => {
      await page.clock.fastForward(2_000);
      await expect(pane(page, name).getByRole("alert")).toContainText(text, { timeout: 100 });
    }).toPass({ intervals: [50] });
  await afterRetries("Settings", "Failed to load settings. Please refresh the page or contact support.");
  await press(page, "g", "m");
  await afterRetries("Messages", "Error fetching messages");
});

test("a fill reaches Messages, is read by keyboard, and warnings toast only while that is on", async ({
  page,
  mintwire,
}) => {
  const send = await stageSocket(page);
  await enterPractice(page, mintwire.url);
  const messages = pane(page, "Messages");
  await press(page, "g", "m");
  await expect(messages).toContainText("No messages yet");
  const mint = await cursorOnNewCoin(page, mintwire, "<img src=x>");
  // Fills placed by hand arrive read, and refusals do not.
  const script = await enterAsScript(mintwire.url);
  await press(page, "b", "g", "m");
  await expect(messages.getByRole("row")).toHaveText([/Bought <img src=x>/]);
  const tooMuch = { side: "buy", tokenAddress: mint, amountLamports: "9000000000000" };
  for (const tradeId of ["one", "two"]) await script.call("POST", "/orders", { tradeId, ...tooMuch });
  await expect(messages).toContainText("2 unread");
  await expect(messages.getByRole("row")).toHaveText([/refused/, /refused/, /Bought <img src=x>/]);
  await expectAccessible(page);
  await press(page, "Home", "Enter");
  await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", mint);
  await press(page, "g", "m");
  await expect(messages).toContainText("1 unread");
  await press(page, "a");
  await expect(messages.getByLabel("Unread")).toHaveCount(0);

  const warn = (title: string) =>
    send({
      type: "new_message",
      data: {
        id: title,
        kind: "warning",
        title,
        body: "",
        mint: null,
        createdAt: new Date().toISOString(),
        read: false,
      },
    });
  warn("First warning");
  await expect(page.getByText("First warning")).toBeVisible();
  await press(page, "g", "s");
  await page.getByLabel("Exit and Warning Toasts").press("Space");
  await press(page, "Enter");
  await expect(page.getByText("Settings updated")).toBeVisible();
  warn("Second warning");
  await mintwire.drill("post", { text: "After the warning" });
  await expect(pane(page, "Feed")).toContainText("After the warning");
  await expect(page.getByText("Second warning")).toHaveCount(0);
});
