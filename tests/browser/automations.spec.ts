import type { Page } from "@playwright/test";
import { enterPractice as enterAsScript } from "../support/api-client";
import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, cursorRow, expect, pane, press, test } from "./support/fixtures";
import { highlighted } from "./support/palette";

const STRATEGIES = "**/api/automations/strategies";
const section = (page: Page, name: string) => pane(page, "Automations").getByRole("rowgroup", { name });

/** Types each value and moves on to the next field. */
async function fillIn(page: Page, ...values: string[]) {
  for (const value of values) {
    await page.keyboard.type(value);
    await press(page, "Tab");
  }
}

/** Presses Enter, and returns the body of the request that it sends. */
async function send(page: Page, method: string) {
  const request = page.waitForRequest((sent) => sent.method() === method && /\/api\/(?!.*preview)/.test(sent.url()));
  await press(page, "Enter");
  const body = (await request).postDataJSON();
  await expect(page.getByRole("dialog")).toBeHidden();
  return body;
}

test("strategies: create, edit, assign, the limit, delete, and a list that fails", async ({
  terminal: page,
  mintwire,
}) => {
  const [strategies, dialog] = [section(page, "Strategies"), page.getByRole("dialog")];
  await expect(strategies).toContainText("No strategies yet");

  await press(page, "g", "a", "n");
  await expect(dialog.getByRole("button", { name: "Create Strategy" })).toBeDisabled();
  await fillIn(page, "big sells 100", "-20", "100%", "50", "50", "100");
  await press(page, "Enter");
  await expect(dialog.getByRole("alert")).toHaveText("Take profit 2 needs both a trigger and a sell percentage.");
  await expect(dialog.getByLabel("Take profit 2 sell %")).toBeFocused();
  await page.keyboard.type("50,0");
  await expect(dialog.getByRole("group", { name: "What it sells" })).toContainText("+100% sells 25% 25% left");
  await expectAccessible(page);
  expect(await send(page, "POST")).toEqual({
    name: "big sells 100",
    sl_trigger_percentage: 20,
    sl_sell_percentage: 100,
    tp1_trigger_percentage: 50,
    tp1_sell_percentage: 50,
    tp2_trigger_percentage: 100,
    tp2_sell_percentage: 50,
  });
  await expect(page.getByText("Your automation strategy has been created successfully.")).toBeVisible();
  await expect(strategies).toContainText("Stop loss −20% sell 100%");
  await expect(pane(page, "Orders")).toContainText("No orders yet");

  await press(page, "j", "Enter");
  await expect(dialog.getByLabel("Stop loss trigger")).toHaveValue("20");
  await dialog.getByLabel("Take profit 2 trigger").fill("");
  await dialog.getByLabel("Take profit 2 sell %").fill("");
  await dialog.getByLabel("Time limit trigger").fill("90 min");
  await dialog.getByLabel("Time limit sell %").fill("100");
  expect(await send(page, "PATCH")).toMatchObject({ tp2_trigger_percentage: null, time_trigger_seconds: 5_400 });
  await expect(page.getByText("Your automation strategy has been updated successfully.")).toBeVisible();
  await expect(strategies).toContainText("Time limit 1h 30m sell 100%");
  await expect(strategies).not.toContainText("Take profit 2");

  await press(page, "a");
  await expect(dialog.getByLabel("Wallet 1")).toBeFocused();
  await press(page, "ArrowDown");
  await send(page, "PUT");
  await expect(strategies).toContainText("Wallet 1");

  // The last places are taken from elsewhere while the dialog is open.
  await press(page, "n");
  await expect(dialog.getByLabel("Strategy Name")).toBeFocused();
  await fillIn(page, "Sixth", "20", "100");
  const script = await enterAsScript(mintwire.url);
  for (const name of ["B", "C", "D", "E"]) await script.call("POST", "/automations/strategies", { name });
  await press(page, "Enter");
  await expect(page.getByText("Error creating strategy")).toBeVisible();
  await expect(dialog.getByLabel("Strategy Name")).toHaveValue("Sixth");
  await dialog.getByRole("button", { name: "Cancel" }).press("Enter");
  await expect(strategies.getByRole("alert")).toContainText("Strategy limit reached");
  const create = pane(page, "Automations").getByRole("button", { name: "Create Strategy" });
  await expect(create).toBeDisabled();

  await press(page, "d");
  await expect(dialog).toContainText("Are you sure you want to delete this automation strategy?");
  await expect(dialog).toContainText("assigned to 1 wallet");
  await press(page, "Tab", "Enter");
  await expect(page.getByText("Your automation strategy has been deleted successfully.")).toBeVisible();
  await expect(strategies).not.toContainText("big sells 100");
  await expect(create).toBeEnabled();

  await page.clock.install();
  await page.route(STRATEGIES, (route) => route.abort());
  await page.reload();
  await expect(strategies).toContainText("Loading strategies...");
  await expect(async () => {
    await page.clock.fastForward(5_000);
    await expect(strategies.getByRole("alert")).toContainText("Error loading strategies", { timeout: 200 });
  }).toPass();
});

test("a position is flagged, guarded, and its stop explained; then resting orders and panic", async ({
  terminal: page,
  mintwire,
}) => {
  const [protection, resting, dialog] = [
    section(page, "Protection"),
    section(page, "Resting orders"),
    page.getByRole("dialog"),
  ];
  const mint = await cursorOnNewCoin(page, mintwire);
  await press(page, "b");
  await expect(protection).toContainText("Unprotected");
  await expect(protection).toContainText(/price \d+s old/);

  await press(page, "g", "p", "j", "Shift+E");
  await expect(dialog.getByLabel("Guarded by")).toBeFocused();
  await press(page, "ArrowDown", "Tab");
  await page.keyboard.type("1");
  await dialog.getByLabel("Stop loss sell %").fill("50");
  await expect(dialog.getByRole("alert")).toContainText(/sells at once\s*50% of PEPE in Wallet 1\. Stop loss at 1%/);
  await dialog.getByLabel("Stop loss trigger").fill("20");
  await expect(dialog.getByRole("alert")).toBeHidden();
  await send(page, "PUT");
  await expect(protection).toContainText(/Protected\s*Stop loss −20% · 1\d\.\d% away/);

  await mintwire.drill("move", { mint, percent: -30 });
  await expect(protection).toContainText(/Stop loss −20% sells 50% Fired [\d:]+ · .*\d%/);
  await expect(protection).toContainText("Unprotected");
  await expect(section(page, "Latest exits")).toContainText(/Sold .* PEPE for .*Stop loss/i);

  await press(page, "g", "a", "j");
  for (const marketCap of ["500k", "$1,000"]) {
    await press(page, "Shift+M");
    await expect(dialog).toBeVisible();
    await page.keyboard.type(marketCap);
    await expect(dialog).toContainText(/Sell 100% of PEPE when MC (rises to \$500,000|falls to \$1,000)/);
    await send(page, "POST");
  }
  await expect(resting.getByText("waiting")).toHaveCount(2);
  await expectAccessible(page);
  await press(page, "j");
  await expect(cursorRow(page, "Automations")).toContainText(/expires in (23h|1d)/);
  await press(page, "d");
  await expect(resting.getByText("waiting")).toHaveCount(1);

  // The palette asks first, and Escape sends nothing.
  await press(page, "Control+k");
  await page.keyboard.type("panic");
  await expect(highlighted(page)).toContainText("Panic");
  await press(page, "Enter");
  await expect(dialog).toContainText("sell everything in every wallet");
  await expect(dialog.getByRole("button", { name: "Cancel" })).toBeFocused();
  await press(page, "Escape");
  await expect(dialog).toBeHidden();
  await expect(resting.getByText("waiting")).toHaveCount(1);

  await press(page, "Shift+X", "Enter");
  await expect(pane(page, "Automations")).toContainText("Halted");
  await expect(protection).toBeHidden();
  await expect(resting.getByText("waiting")).toHaveCount(0);
  await press(page, "Shift+U");
  await expect(pane(page, "Automations")).not.toContainText("Halted");

  const script = await enterAsScript(mintwire.url);
  const { limits } = await script.get("/settings");
  await script.call("PATCH", "/settings", { limits: { ...limits, dailyLossSol: 0.01 } });
  await expect(pane(page, "Automations")).toContainText("Loss lock");
});
