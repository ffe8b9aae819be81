import { expectAccessible } from "./support/accessibility";
import { expect, pane, press, test } from "./support/fixtures";

test("API keys: loading, failed, not in the plan, and made in practice with no prompt", async ({ terminal: page }) => {
  let answer: (reply: object) => void = () => {};
  const failure = new Promise<object>((resolve) => (answer = resolve));
  await page.route("**/api/api-keys", async (route) => route.fulfill(await failure));
  await press(page, "g", "s");
  const settings = pane(page, "Settings");
  await expect(settings).toContainText("Loading API keys...");
  answer({ status: 500, body: "" });
  const alert = settings.getByRole("alert").filter({ hasText: "Failed to fetch API keys" });
  await expect(alert).toBeVisible();
  await page.unroute("**/api/api-keys");
  await alert.getByRole("button", { name: "Try again" }).click();
  await expect(settings).toContainText("You have no API keys.");

  await settings.getByRole("button", { name: "Create API key" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await press(page, "Enter");
  await expect(page.getByRole("dialog")).toContainText("This is needed.");
  await page.keyboard.type("<b>big sells</b>");
  await page.route("**/api/api-keys", (route) => route.fulfill({ status: 403, json: { code: "auth.stale" } }), {
    times: 1,
  });
  await press(page, "Enter");
  await expect(page.getByRole("textbox", { name: "API key" })).toHaveValue(/^mw_/);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Done" }).click();
  await expect(settings.getByRole("listitem").filter({ hasText: "<b>big sells</b>" })).toContainText("Never used");

  await page.route("**/api/api-keys", (route) => route.fulfill({ json: { allowed: false, keys: [] } }));
  await page.reload();
  await expect(settings).toContainText("API keys work with a current Annual plan.");
  await expect(settings.getByRole("button", { name: "Create API key" })).toBeDisabled();
});
