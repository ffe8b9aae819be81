import { readFileSync } from "node:fs";
import { expectAccessible } from "./support/accessibility";
import { enterByLoginPage, expect, pane, press, test } from "./support/fixtures";
import { backstage, choose, highlighted, palette, sendLine, typeInPalette } from "./support/palette";

test.use({ locale: "ar-SA-u-ca-islamic-nu-arab", timezoneId: "Asia/Kathmandu" });

/** Runs in the page, before the app. */
function makeOdd() {
  const refuse = () => {
    throw new DOMException("Access is denied for this document.", "SecurityError");
  };
  for (const name of ["localStorage", "sessionStorage", "BroadcastChannel"])
    Object.defineProperty(window, name, { get: refuse });
  for (const name of ["Notification", "AudioContext"]) Object.defineProperty(window, name, { value: undefined });
  const reported = { language: "en-US@posix", languages: ["C"], clipboard: undefined, locks: { request: refuse } };
  for (const [name, value] of Object.entries(reported)) Object.defineProperty(navigator, name, { value });
  const { resolvedOptions } = Intl.DateTimeFormat.prototype;
  Intl.DateTimeFormat.prototype.resolvedOptions = function () {
    return { ...resolvedOptions.call(this), timeZone: "Etc/Unknown" };
  };
}

test("with an odd locale, no storage and no clipboard, one can search, trade and read the statement", async ({
  page,
  mintwire,
}) => {
  await page.addInitScript(makeOdd);
  await enterByLoginPage(page, mintwire.url);
  const { launch, statuses } = await backstage(mintwire);
  const mint = await launch("Café");

  await typeInPalette(page, "ｃａｆｅ");
  await expect(highlighted(page)).toContainText("Café");
  await palette(page)
    .getByRole("combobox")
    .fill(`${mint.slice(0, 4)}...${mint.slice(-4)}`);
  await expect(palette(page)).toContainText("has been shortened");
  await press(page, "Escape");
  await sendLine(page, `buy 0.1 jup.ag/swap/So11111111111111111111111111111111111111112-${mint}`);
  await expect(pane(page, "Positions")).toContainText("Café");
  await press(page, "g", "p", "Home", "g", "c");
  await expect(pane(page, "Chart").locator("canvas").first()).toBeVisible();
  await sendLine(page, "sell 100 $cafe");
  await expect.poll(statuses).toEqual(["filled", "filled"]);

  await choose(page, "realised P&L by day");
  await expect(pane(page, "Orders").getByRole("row")).toContainText(/\d \w{3}/);
  await expect(pane(page, "Orders").locator("time, [title]").and(page.getByTitle(/[٠-٩]/))).toHaveCount(0);
  await press(page, "g", "s");
  await expect(pane(page, "Settings")).toContainText("This browser");
  await press(page, "g", "w");
  await pane(page, "Wallets").getByRole("button", { name: "Copy address" }).first().click();
  await expect(page.getByText("Could not copy")).toBeVisible();

  const dialog = page.getByRole("dialog", { name: "Statement of Wallet 1" });
  await press(page, "w", "s");
  await expect(dialog.getByRole("row").last()).toContainText(/20\d\d \d\d:\d\d:\d\dBuy · Café.*−0\.10\d{7}$/);
  await expectAccessible(page);
  await press(page, "Escape");
  await choose(page, "statement");
  await expect(dialog).toContainText("Total of");
  const download = page.waitForEvent("download");
  await press(page, "Enter");
  expect((await download).suggestedFilename()).toMatch(/^mintwire-practice-statement-\w{8}-20\d\d-\d\d-\d\d\.csv$/);
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(/change_sol.*\r\n.*,buy,"Café",.*\r\n.*,sell,/);
});
