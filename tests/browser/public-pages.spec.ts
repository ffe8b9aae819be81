import { expectAccessible } from "./support/accessibility";
import { commandTest, cursorOnNewCoin, cursorRow, expect, pane, press, test } from "./support/fixtures";

commandTest(
  "a newcomer gets from the printed address to the terminal with two keys, and trades, with a clean console",
  async ({ page, mintwire }) => {
    const errors: string[] = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.clock.install();
    await page.goto(mintwire.url);
    await expect(page.getByText("Simulated posts in the last 24 hours")).toBeVisible();
    await expect(page.getByText("80%", { exact: true })).toBeVisible();
    await expectAccessible(page);

    const slide = page.getByRole("region", { name: "Features" }).getByRole("heading");
    await page.getByRole("button", { name: "See the post first" }).click();
    await page.clock.fastForward(9_000);
    await expect(slide).toHaveText("See the post first");
    await page.clock.pauseAt(await page.evaluate(() => Date.now() + 5_000));
    await page.getByRole("button", { name: "Play" }).click();
    await page.clock.runFor(3_900);
    await expect(slide).toHaveText("See the post first");
    await page.clock.runFor(200);
    await expect(slide).toHaveText("Tell the coin from its copies");
    await page.clock.resume();

    await page.getByRole("button", { name: "Start Trading" }).click();
    await expect(page.getByRole("heading", { name: "Welcome to Mintwire" })).toBeVisible();
    await expect(page.getByRole("article", { name: "Sample post" })).toBeVisible();
    await expectAccessible(page);

    await page.goto(mintwire.url);
    await expect(page.getByRole("button", { name: "Get Started" })).toBeFocused();
    await press(page, "Enter");
    await expect(page.getByRole("button", { name: "Enter practice" })).toBeFocused();
    await press(page, "Enter");
    await expect(pane(page, "Feed")).toBeVisible();
    await page.goto(`${mintwire.url}/login`);
    await expect(page).toHaveURL(/dashboard\/twitter-feed$/);
    await expect(page.getByRole("contentinfo")).toContainText(/Wallet 1 · [\d.]+ SOL/);

    await test.step("by keyboard alone: a post, its coin, a buy, moving P&L, half sold, then all", async () => {
      for (const name of ["Feed", "Tokens", "Positions", "Orders", "Automations"])
        await expect(pane(page, name)).toBeVisible();
      const mint = await cursorOnNewCoin(page, mintwire);
      await expect(pane(page, "Tokens")).toContainText("Found 1 tokens");

      await press(page, "b");
      await expect(page.getByText("Transaction confirmed!")).toBeVisible();
      const positions = pane(page, "Positions");
      await press(page, "g", "p", "c");
      await expect(positions).toContainText(/Invested\s*0\.1018 SOL/);
      await expect(positions).toContainText(/−4\.\d\d%/);

      await mintwire.drill("move", { mint, percent: 50 });
      await expect(positions).toContainText(/\+43\.\d\d%/);

      await press(page, "g", "p", "j");
      await expect(cursorRow(page, "Positions")).toContainText("PEPE");
      await press(page, "s", "5");
      await expect(positions).toContainText(/Sold\s*0\.073\d SOL/);
      await press(page, "s", "s");
      await expect(positions).toContainText("You don't have any open positions yet.");
      await expect(pane(page, "Orders").getByText("filled")).toHaveCount(3);
    });
    expect(errors).toEqual([]);
  },
);

test("the tour, and the pages while the server is slow, down or refusing", async ({ page, mintwire }) => {
  await page.goto(`${mintwire.url}/onboarding`);
  const heading = page.getByRole("heading", { level: 1 });
  await expect(heading).toHaveText("Platform Overview");
  await expect(page.getByRole("button", { name: "Next" })).toBeFocused();
  await press(page, "Enter");
  await expect(heading).toHaveText("Twitter Feed & Token Analysis");
  await page.getByRole("button", { name: "Back" }).click();
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "1");
  await expectAccessible(page);
  await press(page, "Enter", "Enter");
  await expect(heading).toHaveText("Ready to Start");
  await expect(page.getByRole("list", { name: "The five keys" })).toBeFocused();
  await press(page, "j", "Enter", "b", "s", "s", "Control+k");
  await expect(page.getByRole("img", { name: "Tried" })).toHaveCount(5);
  await expectAccessible(page);
  await press(page, "Enter");
  await expect(page).toHaveURL(/login$/);

  let release = () => {};
  const hold = (path: string) => {
    const released = new Promise<void>((resolve) => (release = resolve));
    return page.route(path, (route) => released.then(() => route.abort()), { times: 1 });
  };
  await hold("**/api/auth/practice");
  await page.getByRole("button", { name: "Enter practice" }).click();
  await expect(page.getByRole("button", { name: "Authenticating..." })).toBeVisible();
  release();
  await expect(page.getByRole("alert")).toHaveText("Authentication failed");

  await page.route("**/api/instance{,/figures}", (route) => route.abort());
  await hold("**/api/auth/refresh*");
  await page.goto(`${mintwire.url}/dashboard/wallets`);
  await expect(page.getByRole("status", { name: "Loading" })).toBeVisible();
  await expect(page).toHaveURL(/wallets$/);
  release();
  await expect(page.getByRole("alert")).toContainText("The server cannot be reached");
  await page.getByRole("link", { name: "Mintwire" }).click();
  await expect(page.getByRole("alert")).toContainText("figures could not be loaded");
  await page.getByRole("button", { name: "Start Trading" }).click();
  await expect(page.getByRole("button", { name: "Try again" })).toBeVisible();
  await page.unroute("**/api/instance{,/figures}");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("button", { name: "Enter practice" })).toBeFocused();
});
