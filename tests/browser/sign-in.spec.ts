import { startIssuer } from "../access/support/oidc-issuer";
import { asQuery, BOT_TOKEN, widgetLogin } from "../access/support/telegram";
import { apiClient } from "../support/api-client";
import { runCommand } from "../support/command";
import { expectAccessible } from "./support/accessibility";
import { expect, pane } from "./support/fixtures";
import { beginStaleAction, commandTest, test } from "./support/live-server";

const BOT = { TELEGRAM_BOT_TOKEN: BOT_TOKEN, TELEGRAM_BOT_USERNAME: "wire_bot", TELEGRAM_ALLOWED_IDS: "7" };

commandTest(
  "the owner: the printed link, a fresh sign-in, an API key, and logout in two tabs",
  async ({ page, startLive, dataDir }) => {
    const { url, ownerLink: link } = await startLive();
    await page.goto(`${url}/dashboard`);
    await expect(page.getByRole("heading", { name: "Sign in with your owner link" })).toBeVisible();
    await page.goto(link);
    await expect(page).toHaveURL(`${url}/onboarding`);

    const prompt = await beginStaleAction(page, url);
    await prompt.getByRole("button", { name: "Cancel" }).click();
    await expect(page.getByRole("alert")).toHaveText("Please sign in again to do this.");
    await expect(page.getByLabel("Name", { exact: true })).toBeFocused();
    await page.getByLabel("SOL per buy").fill("1e3");
    await expect(page.getByText("Write the number out")).toBeVisible();
    await page.getByLabel("SOL per buy").fill(" 0,25 SOL");
    await page.keyboard.press("Enter");
    await prompt.getByLabel("Owner link").fill(link);
    await page.keyboard.press("Enter");
    await expect(prompt).toContainText("This link has been used already");
    await expectAccessible(page);
    await prompt.getByLabel("Owner link").fill(runCommand(["owner-link"], { DATA_DIR: dataDir }).stdout);
    await page.keyboard.press("Enter");

    const script = apiClient(url, await page.getByRole("textbox", { name: "API key" }).inputValue());
    expect((await script.call("GET", "/positions")).status).toBe(200);
    await page.getByRole("button", { name: "Done" }).click();
    await expect(pane(page, "Settings")).toContainText(/Per buy\s*0\.25 SOL/);
    await page.getByRole("button", { name: "Revoke sniper" }).click();
    await page.getByRole("button", { name: "Revoke key" }).click();
    await expect(pane(page, "Settings")).toContainText("You have no API keys.");
    expect((await script.call("GET", "/positions")).status).toBe(401);

    const other = await page.context().newPage();
    await other.goto(`${url}/plans`);
    await expect(other.getByRole("link", { name: "Terminal", exact: true })).toBeVisible();
    await other.evaluate(() => fetch("/api/auth/logout", { method: "POST" }));
    await expect(page).toHaveURL(`${url}/login`);
  },
);

test("Telegram's widget: blocked, refused, accepted, again in a pop-up, and from the address", async ({
  page,
  context,
  startLive,
}) => {
  const { url } = await startLive(BOT);
  await page.goto(`${url}/login`);
  await expect(page.getByRole("heading", { name: "Sign in with Telegram" })).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await expectAccessible(page);

  let id = 9;
  // Stands in for Telegram's script, which sends the browser to the address in its data-auth-url.
  await context.route("**/telegram-widget.js*", (route) =>
    route.fulfill({
      contentType: "text/javascript",
      body: `const { dataset, parentNode } = document.currentScript;
        parentNode.append(Object.assign(document.createElement("a"), {
          textContent: "Log in to " + dataset.telegramLogin,
          href: dataset.authUrl + "?${asQuery(widgetLogin({ id, last_name: "1.0" }))}",
        }));`,
    }),
  );
  await page.reload();
  const widget = page.getByRole("link", { name: "Log in to wire_bot" });
  await expect(widget).toBeVisible();
  id = 7;
  await widget.click();
  await expect(page.getByRole("alert")).toContainText("This server is private");
  await widget.click();
  await expect(page).toHaveURL(`${url}/onboarding`);

  const prompt = await beginStaleAction(page, url);
  const [popup] = await Promise.all([
    context.waitForEvent("page"),
    prompt.getByRole("button", { name: "Sign in with Telegram" }).click(),
  ]);
  await popup.getByRole("link", { name: "Log in to wire_bot" }).click();
  await expect(page.getByRole("dialog", { name: "Your new API key" })).toBeVisible();

  await context.clearCookies();
  await page.goto(
    `${url}/login?${asQuery(widgetLogin({ id, first_name: "true", last_name: "1.0", username: "ada" }))}`,
  );
  await expect(page).toHaveURL(`${url}/dashboard/twitter-feed`);
});

test("Telegram's OIDC flow: declined, accepted, again in a pop-up, and with no plan", async ({
  page,
  context,
  startLive,
}) => {
  const issuer = await startIssuer();
  try {
    const TREASURY_ADDRESS = "9WzDXwBbmkg8ZTbNMqUxvQRAyrZzDsGYdLVL9zYtAWWM";
    const { url } = await startLive({ ...issuer.env, TREASURY_ADDRESS, TELEGRAM_OWNER_ID: "7" });
    const signIn = async (window = page) => {
      await window.getByRole("button", { name: "Continue with Telegram" }).click();
      await window.getByRole("link", { name: "Allow" }).click();
    };
    await page.goto(`${url}/login`);
    issuer.next.declines = true;
    await signIn();
    await expect(page.getByRole("alert")).toContainText("cancelled");

    Object.assign(issuer.next, { declines: false, claims: { id: 9 } });
    await signIn();
    await page.getByRole("button", { name: "Skip" }).click();
    await expect(page).toHaveURL(`${url}/plans`);
    await page.getByRole("button", { name: "Logout" }).click();

    issuer.next.claims = {};
    await signIn();
    await expect(page).toHaveURL(`${url}/onboarding`);
    const prompt = await beginStaleAction(page, url);
    const [popup] = await Promise.all([
      context.waitForEvent("page"),
      prompt.getByRole("button", { name: "Sign in with Telegram" }).click(),
    ]);
    issuer.next.claims = { id: 9 };
    await signIn(popup);
    await expect(popup.getByRole("alert")).toContainText("not the account");
    issuer.next.claims = {};
    await signIn(popup);
    await expect(page.getByRole("dialog", { name: "Your new API key" })).toBeVisible();
  } finally {
    await issuer.close();
  }
});
