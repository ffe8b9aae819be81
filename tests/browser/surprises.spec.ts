import type { Page } from "@playwright/test";
import { Keypair, PublicKey, SystemProgram } from "@solana/web3.js";
import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, enterPractice, expect, pane, press, test } from "./support/fixtures";
import { holdRequests } from "./support/hold-requests";
import { backstage, choose, highlighted, palette, typeInPalette, watchTrades } from "./support/palette";

const dialog = (page: Page, name: string) => page.getByRole("dialog", { name });

test("a press on a menu, and what is typed for a pane or a dialog, wait for their code", async ({ page, mintwire }) => {
  const paneArrives = await holdRequests(page, "**/assets/Sources-*.js");
  const dialogArrives = await holdRequests(page, "**/assets/CreateDialog-*.js");
  const menuArrives = await holdRequests(page, "**/assets/menu-parts-*.js");
  await enterPractice(page, mintwire.url);
  await page.getByRole("button", { name: "Account menu" }).click();
  await expect(page.getByRole("menu")).toHaveCount(0);
  menuArrives();
  await page.getByRole("menuitem", { name: "Use the dark theme" }).click();
  await expect(page.locator("html")).toHaveClass(/dark/);
  await expect(page.getByRole("menu")).toHaveCount(0);

  await choose(page, "Search the accounts");
  await page.keyboard.type("tidy");
  await press(page, "Backspace", "e");
  await expect(page.getByText("Still loading. What you type is kept.")).toBeVisible();
  paneArrives();
  await expect(page.getByRole("textbox", { name: "Search the accounts" })).toHaveValue("tide");

  await choose(page, "Create Wallet");
  await page.keyboard.type("wallet 1");
  dialogArrives();
  const create = dialog(page, "Create New Wallet");
  await expect(create.getByLabel("Wallet Name")).toHaveValue("wallet 1");
  await expect(create).toContainText("You already have a wallet with this name.");
  await page.mouse.click(5, 300);
  await page.keyboard.type("0");
  await expect(create.getByLabel("Wallet Name")).toHaveValue("wallet 10");
  await expect(create).not.toContainText("You already have");
});

test("no withdrawal is confirmed by the press that asked, and a keyless address is asked twice", async ({
  terminal: page,
  mintwire,
}) => {
  const { api } = await backstage(mintwire);
  await press(page, "w", "o");
  await page.getByLabel("Recipient address").fill(Keypair.generate().publicKey.toBase58());
  await page.getByLabel("Amount in SOL").fill("0.5");
  const review = dialog(page, "Confirm Withdrawal");
  const back = review.getByRole("button", { name: "Back" });
  await page.keyboard.down("Enter");
  await expect(back).toBeFocused();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await expectAccessible(page);

  // The second half of a double click, as it lands on the button that has just appeared.
  await review.getByRole("button", { name: "Send 0.5 SOL" }).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(back).toBeFocused();
  await press(page, "Enter");

  const keyless = PublicKey.findProgramAddressSync([], SystemProgram.programId)[0].toBase58();
  await page.getByLabel("Recipient address").fill(keyless);
  await press(page, "Enter");
  await expect(dialog(page, "No key can sign for this address")).toContainText(keyless);
  await page.getByRole("button", { name: "Use this address" }).dblclick();
  await expect(back).toBeFocused();
  expect(await api.get("/withdrawals")).toEqual([]);
  await review.getByRole("button", { name: "Send 0.5 SOL" }).dblclick();
  await expect(review).toBeHidden();
  expect(await api.get("/withdrawals")).toMatchObject([{ to: keyless }]);
});

test("trade keys wait for the keymap, and a buy's age does not go by the browser's date", async ({
  page,
  mintwire,
}) => {
  const { statuses } = await backstage(mintwire);
  const trades = watchTrades(page);
  await page.addInitScript("{ const now = Date.now; Date.now = () => now() - 120_000; }");
  let fail = () => {};
  const failing = new Promise<void>((resolve) => (fail = resolve));
  await page.route("**/api/documents/keymap", (route) => failing.then(() => route.fulfill({ status: 500, json: {} })));
  await enterPractice(page, mintwire.url);
  await cursorOnNewCoin(page, mintwire);
  await press(page, "b");
  await expect(page.getByText("Your keys are still loading")).toBeVisible();

  fail();
  const notice = page.getByRole("status").filter({ hasText: "Trade keys are off" });
  await expect(notice).toContainText("Failed to fetch your keymap");
  await press(page, "b");
  await expect(page.getByText("so nothing was traded")).toBeVisible();
  expect(trades).toEqual([]);

  await page.unroute("**/api/documents/keymap");
  await expect(notice).toBeHidden();
  await press(page, "b");
  await expect.poll(statuses).toEqual(["filled"]);

  // As if the server had hung for 30 s between the key press and reading the order.
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    const earlier = (key: string, value: number) => (key === "pressedAtServerClock" ? value - 30_000 : value);
    WebSocket.prototype.send = function (frame) {
      send.call(this, JSON.stringify(JSON.parse(String(frame), earlier)));
    };
  });
  await press(page, "b");
  await expect(pane(page, "Orders")).toContainText(/The buy was too old to send after 3\d\.\d s/);
});

test("an unavailable command, a taken key and an empty strategy are refused or asked about", async ({
  terminal: page,
  mintwire,
}) => {
  await typeInPalette(page, "Sell enough");
  await expect(highlighted(page)).toContainText("Sell enough to take the stake back");
  await press(page, "Enter");
  await expect(palette(page).getByRole("combobox")).toHaveValue("Sell enough");
  await press(page, "Escape");

  await choose(page, "stop loss", "Create Strategy");
  await page.getByLabel("Strategy Name").fill("Nothing");
  await press(page, "Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("at least one level");

  const { api } = await backstage(mintwire);
  const keys = { "trade.quickBuy": ["q"], "pane.maximise": ["b"] };
  await api.call("PUT", "/documents/keymap", { text: JSON.stringify({ keys }) });
  await page.reload();
  await expect(pane(page, "Feed")).toBeVisible();
  await choose(page, "edit keys");
  await page.getByRole("combobox", { name: "Find a command" }).fill("quick buy");
  await expect(highlighted(page)).toContainText("changed");
  await press(page, "Enter", "F5");
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText("The browser needs that key.");
  await page.getByRole("button", { name: "Restore default" }).click();
  await expect(dialog(page, "Restore the default key")).toContainText("Maximise");
  await press(page, "Tab", "Enter");
  await expect(dialog(page, "Edit keys")).toBeVisible();
  expect(JSON.parse((await api.get("/documents/keymap")).text).keys).toEqual({ "pane.maximise": [] });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a toast covers no control, and leaves after Alt+T and Esc, or a tap", async ({ page, mintwire }) => {
    await page.clock.install();
    await enterPractice(page, mintwire.url);
    const toast = page.locator("[data-sonner-toast]");
    for (const hold of [() => press(page, "Alt+t", "Escape"), () => toast.tap()]) {
      await press(page, "b");
      await expect(toast).toBeVisible();
      for (const name of ["Menu", "Search or trade", "Account menu"])
        await page.getByRole("button", { name, exact: true }).tap({ trial: true, timeout: 1_000 });
      await hold();
      await expect(async () => {
        await page.clock.fastForward(3_000);
        await expect(toast).toHaveCount(0, { timeout: 100 });
      }).toPass({ intervals: [0], timeout: 4_000 });
    }

    for (const width of [700, 861, 1200, 1920]) {
      await page.setViewportSize({ width, height: 768 });
      await press(page, "b");
      await expect(toast).toBeVisible();
      const { x, width: toastWidth } = (await toast.boundingBox())!;
      for (const control of await page.getByRole("banner").getByRole("button").all()) {
        const box = (await control.boundingBox())!;
        expect(Math.max(x - box.x - box.width, box.x - x - toastWidth), `at ${width} px`).toBeGreaterThanOrEqual(0);
      }
    }
  });
});
