import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, enterPractice, expect, pane, press, signIn, test } from "./support/fixtures";
import { holdRequests } from "./support/hold-requests";

test("toasts and dialogs whose code is late, stuck or gone lose no press, and trade nothing", async ({
  page,
  mintwire,
}) => {
  const dialogArrives = await holdRequests(page, "**/assets/CreateApiKey-*.js");
  const toastsArrive = await holdRequests(page, "**/assets/Toasts-*.js");
  await enterPractice(page, mintwire.url);

  await test.step("a toast that comes before its code is shown once that has arrived", async () => {
    await press(page, "g", "t", "b");
    toastsArrive();
    await expect(page.getByText(/Put the cursor on a coin|Your keys are still loading/)).toBeVisible();
  });

  await cursorOnNewCoin(page, mintwire);
  await test.step("a name that is typed while the dialog's code loads runs no command", async () => {
    await press(page, "Control+k");
    await page.getByRole("dialog").getByRole("combobox").fill("Create API key");
    await page.getByRole("option", { name: "Create API key" }).click();
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await page.keyboard.type("bot");
    dialogArrives();
    await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  });

  // A dialog whose code is stuck or gone holds the keys until Escape.
  await page.route("**/assets/DepositDialog-*", () => {});
  await Promise.all([page.waitForRequest("**/assets/DepositDialog-*"), press(page, "w", "d")]);
  await press(page, "Escape");

  await page.route("**/assets/CoinDialog-*", (route) => route.abort());
  await press(page, "g", "t", "i");
  const failure = page.getByText("The dialog could not be loaded");
  await expect(failure).toBeVisible();
  await page.keyboard.type("my bonk\nb");
  await press(page, "Escape", "Shift+B");
  // Orders are answered in turn, so one from the typing would be listed by the time that this one is.
  await expect(pane(page, "Orders")).toContainText("0.5000 SOL");
  await expect(pane(page, "Orders").getByRole("row").filter({ hasText: "PEPE" })).toHaveCount(1);
  await expect(pane(page, "Tokens").locator(":focus")).toHaveCount(1);

  await press(page, "i");
  await expect(failure).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("alertdialog").getByRole("button", { name: "Close" }).click();
  await expect(failure).toBeHidden();

  await page.route("**/assets/Toasts-*.js", (route) => route.abort());
  await page.reload();
  await expect(page.getByRole("alert").filter({ hasText: "Notifications could not be loaded" })).toBeVisible();
});

test("a sign-in prompt whose code is gone or stuck frees the form", async ({ page, mintwire }) => {
  await signIn(page, mintwire.url);
  // The practice trader is never prompted, so the server is made to look like a live one.
  const instance = await (await page.request.get(`${mintwire.url}/api/instance`)).json();
  const live = { ...instance, signIn: { ...instance.signIn, practice: false } };
  await page.route("**/api/instance", (route) => route.fulfill({ json: live }));
  await page.route("**/api/api-keys", (route) =>
    route.request().method() === "POST"
      ? route.fulfill({ status: 403, json: { code: "auth.stale" } })
      : route.fallback(),
  );
  await page.clock.install();
  for (const fault of [(route) => route.abort(), () => {}]) {
    await page.route("**/assets/FreshSignInDialog-*", fault);
    await page.goto(`${mintwire.url}/dashboard/settings`);
    await pane(page, "Settings").getByRole("button", { name: "Create API key" }).click();
    await page.getByLabel("Name", { exact: true }).fill("sniper");
    await Promise.all([page.waitForRequest("**/assets/FreshSignInDialog-*"), press(page, "Enter")]);
    await page.clock.fastForward(10_000);
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText("The sign-in dialog could not be loaded");
    await expect(page.getByLabel("Name", { exact: true })).toHaveValue("sniper");
    await press(page, "Escape");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
});
