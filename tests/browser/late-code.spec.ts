import { cursorOnNewCoin, enterPractice, expect, pane, press, test } from "./support/fixtures";

test("a menu that is pressed before its code has arrived opens on arrival", async ({ page, mintwire }) => {
  let arrive = () => {};
  const arrived = new Promise<void>((resolve) => (arrive = resolve));
  await page.route("**/assets/menu-parts-*.js", (route) => arrived.then(() => route.continue()));
  await enterPractice(page, mintwire.url);
  await page.getByRole("button", { name: "Account menu" }).click();
  await expect(page.getByRole("menu")).toHaveCount(0);
  arrive();
  await page.getByRole("menuitem", { name: "Use the dark theme" }).click();
  await expect(page.locator("html")).toHaveClass(/dark/);
});

test("a dialog whose code is stuck or gone leaves the terminal trading", async ({ terminal: page, mintwire }) => {
  await cursorOnNewCoin(page, mintwire);
  await page.route("**/assets/DepositDialog-*", () => {});
  await Promise.all([page.waitForRequest("**/assets/DepositDialog-*"), press(page, "w", "d")]);
  await press(page, "Escape");

  await page.route("**/assets/CoinDialog-*", (route) => route.abort());
  await press(page, "g", "t", "i");
  await expect(page.getByText("The dialog could not be loaded")).toBeVisible();
  await press(page, "b");
  await expect(pane(page, "Positions")).toContainText("PEPE");
});

test("a sign-in prompt whose code is gone leaves the form as it was typed", async ({ terminal: page, mintwire }) => {
  // The practice trader is never prompted, so the server is made to look like a live one.
  const instance = await (await page.request.get(`${mintwire.url}/api/instance`)).json();
  const signIn = { ...instance.signIn, practice: false };
  await page.route("**/api/instance", (route) => route.fulfill({ json: { ...instance, signIn } }));
  await page.route("**/api/api-keys", (route) =>
    route.request().method() === "POST"
      ? route.fulfill({ status: 403, json: { code: "auth.stale" } })
      : route.fallback(),
  );
  await page.route("**/assets/FreshSignInDialog-*", (route) => route.abort());
  await page.goto(`${mintwire.url}/dashboard/settings`);
  await pane(page, "Settings").getByRole("button", { name: "Create API key" }).click();
  await page.getByLabel("Name", { exact: true }).fill("sniper");
  await press(page, "Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("The sign-in dialog could not be loaded");
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("sniper");
});

test("toasts whose style sheet was cut off are fetched again for the next one", async ({ page, mintwire }) => {
  await page.route("**/assets/Toasts-*.css", (route) => route.abort(), { times: 1 });
  await Promise.all([page.waitForEvent("requestfailed"), enterPractice(page, mintwire.url)]);
  await press(page, "g", "t", "b");
  await expect(page.getByText(/Put the cursor on a coin|Your keys are still loading/)).toBeVisible();
});
