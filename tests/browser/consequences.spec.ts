import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, expect, pane, press, test } from "./support/fixtures";
import { holdRequests } from "./support/hold-requests";
import { backstage } from "./support/palette";
import { stageSocket } from "./support/staged-socket";

const PREVIEW = "**/api/automations/preview";

test("the order line and the dialogs say first what a change will do", async ({ terminal: page, mintwire }) => {
  const dialog = page.getByRole("dialog");
  const protection = pane(page, "Automations").getByRole("rowgroup", { name: "Protection" });
  const mint = await cursorOnNewCoin(page, mintwire);
  await press(page, "Control+k");
  await page.keyboard.type("buy 0.2 sl 2");
  await expect(dialog.getByRole("alert")).toContainText(/This sells at once\s*All of PEPE in Wallet 1/);

  // Saved to a key, that line opens with its warning, and is not sent.
  await press(page, "ArrowDown", "Enter");
  await expect(page.getByRole("textbox", { name: "New key" })).toBeFocused();
  await press(page, "Alt+1", "Enter");
  await expect(dialog).toBeHidden();
  await press(page, "Alt+1");
  await expect(dialog.getByRole("alert")).toContainText("This sells at once");
  await dialog.getByRole("combobox").fill("buy 0.2 sl 20");
  await expect(dialog).toContainText("Stop loss −20% sells 100%.");
  await press(page, "Enter");
  await expect(protection).toContainText("Protected");
  await press(page, "Control+k");
  await page.keyboard.type("buy 0.1 tp 100:50");
  await expect(dialog).toContainText("Stop loss −20% sells 100% · Take profit 1 +100% sells 50%.");
  await press(page, "Escape");

  // An Enter that comes before the answer shows the warning, and saves nothing.
  await mintwire.drill("move", { mint, percent: -10 });
  await press(page, "g", "p", "j", "Shift+E");
  await expect(dialog).toContainText("Armed for PEPE");
  let answer!: () => void;
  const answered = new Promise<void>((resolve) => (answer = resolve));
  await page.route(PREVIEW, (route) => answered.then(() => route.continue()));
  await dialog.getByLabel("Stop loss trigger").fill("5");
  await expect(dialog).toContainText("Checking what this would do…");
  await press(page, "Enter");
  answer();
  await expect(dialog.getByRole("alert")).toContainText("This sells at once");
  await expect(dialog.getByRole("button", { name: "Save", exact: true })).toBeVisible();
  await expectAccessible(page);

  await page.route(PREVIEW, (route) => route.abort());
  await dialog.getByLabel("Stop loss trigger").fill("30");
  await expect(dialog.getByRole("alert")).toContainText("is not known");
  await dialog.getByRole("button", { name: "Save anyway" }).press("Enter");
  await expect(protection).toContainText("Stop loss −30%");
  await page.unrouteAll();

  // The node takes no transaction, so the sale does not go through.
  await mintwire.drill("node", { refuses: ["sendTransaction"] });
  await press(page, "Shift+X", "Enter");
  await page.getByRole("button", { name: "Resume buying" }).click();
  await expect(dialog.getByRole("alert")).toContainText(/has not gone through\s*All of PEPE in Wallet 1/);
  await expect(dialog.getByRole("button", { name: "Keep selling" })).toBeFocused();
  await press(page, "Tab", "Enter");
  await expect(pane(page, "Automations")).not.toContainText("Halted");
});

test("on a phone, a position's card sets its stop", async ({ terminal: page, mintwire }) => {
  await cursorOnNewCoin(page, mintwire);
  await press(page, "b", "g", "p");
  await page.setViewportSize({ width: 390, height: 760 });
  const positions = pane(page, "Positions");
  await positions.getByText("Unprotected").click();
  await positions.getByRole("button", { name: "Set stop" }).click();
  await expect(page.getByLabel("Stop loss trigger")).toBeFocused();
  await page.keyboard.type("25");
  await page.getByLabel("Stop loss sell %").fill("100");
  await expect(page.getByRole("dialog")).toContainText("Stop loss −25% sells 100%");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(positions.getByText("Protected", { exact: true })).toBeVisible();

  // Until the exits have been read there is no form, which would be blank and could be saved over the stop.
  const send = await stageSocket(page, "automation");
  const settingsArrive = await holdRequests(page, "**/api/settings");
  await page.reload();
  await expect(positions).toContainText("PEPE");
  await expect(page.getByRole("contentinfo")).toContainText("Wallet 1");
  await press(page, "j", "Shift+E");
  await expect(page.getByRole("dialog")).toContainText("has not said what this position's exits are");
  await expect(page.getByRole("dialog").getByRole("button")).toHaveText(["Cancel"]);
  const { api } = await backstage(mintwire);
  send({ type: "automation", data: await api.get("/automations") });
  await expect(page.getByLabel("Stop loss trigger")).toHaveValue("25");

  // Nor does a button offer the default amount while the user's own is unknown.
  await press(page, "Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await press(page, "g", "t");
  const buy = pane(page, "Tokens").getByRole("button", { name: /^Buy/ }).first();
  await expect(buy).toBeDisabled();
  settingsArrive();
  await expect(buy).toHaveText(/0\.1 SOL/);
});
