import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, enterPractice, expect, pane, press, restartServer, test } from "./support/fixtures";
import { NO_AUTOMATION, stageSocket } from "./support/staged-socket";

test("routes, navigation, notices, toasts and logout", async ({ page, mintwire }) => {
  const send = await stageSocket(page, "automation");
  await enterPractice(page, mintwire.url);
  await expect(page.getByRole("banner")).toContainText(/PRACTICE[^]*Wire\s*\d+ ms/);

  await page.route("**/api/auth/refresh*", async (route) => {
    const response = await route.fetch();
    const { user } = await response.json();
    await route.fulfill({ response, json: { user: { ...user, subscriptionStatus: "expired" } } });
  });
  await page.goto(`${mintwire.url}/dashboard/nowhere`);
  await expect(page).toHaveURL(/\/dashboard\/twitter-feed$/);
  await page.goto(`${mintwire.url}/dashboard/wallets`);
  await expect(pane(page, "Wallets")).toHaveAttribute("data-focused", "true");
  await expect(page.getByRole("link", { name: "See plans" }).first()).toHaveAttribute("href", "/plans");

  const navigation = page.getByRole("navigation", { name: "Main" });
  await navigation.getByRole("link", { name: "Settings" }).click();
  await expect(page).toHaveURL(/\/dashboard\/settings$/);
  await expect(pane(page, "Wallets")).toHaveCount(0);
  await press(page, "Escape");
  await expect(pane(page, "Settings")).toHaveCount(0);
  await expect(navigation.getByRole("link", { name: "Feed" })).toHaveAttribute("aria-current", "page");

  await expect(navigation).toHaveCSS("width", "64px");
  await page.getByRole("button", { name: "Menu", exact: true }).click();
  for (const [width, open] of [
    [1000, 160],
    [2560, 320],
    [1600, 240],
  ] as const) {
    await page.setViewportSize({ width, height: 900 });
    await expect(navigation).toHaveCSS("width", `${open}px`);
  }

  await expect(page.getByRole("img", { name: "connected", exact: true })).toBeVisible();
  send("not JSON");
  send("null");
  send({ type: "unread", data: { count: 3 } });
  await expect(navigation.getByRole("link", { name: "Messages, 3 unread" })).toBeVisible();
  const halted = { haltedAt: new Date().toISOString(), lossLocked: true, realisedTodayLamports: "-2000000000" };
  send({ type: "automation", data: { ...NO_AUTOMATION, ...halted } });
  await expect(page.getByText("Buys halted.", { exact: true })).toBeVisible();
  await expect(page.getByText("Daily loss lock. −2.0000 SOL realised today")).toBeVisible();
  await expectAccessible(page);

  await page.unroute("**/api/auth/refresh*");
  await page.reload();
  await expect(page.getByRole("img", { name: "connected", exact: true })).toBeVisible();
  await expect(navigation).toHaveCSS("width", "240px");
  await mintwire.drill("post", { text: "The first row." });
  await expect(pane(page, "Feed").getByRole("grid")).toBeVisible();
  await press(page, "b");
  await expect(page.locator("[data-sonner-toast]")).toHaveCount(1);
  send({ type: "error", data: { code: "auth.required", error: "A long cause. ".repeat(40) } });
  const toast = page.locator('[data-sonner-toast][data-visible="true"]');
  await expect(toast).toHaveText(/A long cause/);
  const firstRow = (await pane(page, "Feed").getByRole("grid").boundingBox())?.y ?? NaN;
  await expect.poll(() => toast.evaluate((element) => element.getBoundingClientRect().bottom)).toBeLessThan(firstRow);
  const isCut = () => toast.locator("[data-title]").evaluate((title) => title.scrollHeight > title.clientHeight);
  expect(await isCut()).toBe(true);
  await press(page, "Alt+t");
  await expect(page.locator("[data-sonner-toaster]")).toBeFocused();
  await expect.poll(isCut).toBe(false);
  await press(page, "g", "p");
  await expect(pane(page, "Positions")).toBeFocused();
  const exit = { id: "e", kind: "exit", title: "Sold PEPE", mint: null, createdAt: "", read: false } as const;
  send({ type: "new_message", data: { ...exit, body: "A long account of it. ".repeat(20) } });
  await expect(toast).toHaveText(/A long account/);
  const panesTop = (await page.getByRole("main").boundingBox())?.y ?? NaN;
  await expect
    .poll(() => toast.evaluate((one) => one.getBoundingClientRect().bottom))
    .toBeLessThanOrEqual(panesTop + 1);

  await page.getByRole("button", { name: "Account menu" }).click();
  await page.getByRole("menuitem", { name: "Logout" }).click();
  await expect(page).toHaveURL(/\/login$/);
});

test("the page outlives a restart of the server, and polls only while the socket is down", async ({
  page,
  mintwire,
  host,
  dataDir,
}) => {
  const polls: string[] = [];
  await page.clock.install();
  await enterPractice(page, mintwire.url);
  const mint = await cursorOnNewCoin(page, mintwire);
  await press(page, "b");
  const positions = pane(page, "Positions");
  await expect(positions).toContainText(/−4\.\d%/);
  page.on("request", (request) =>
    polls.push(...(/\/api\/positions(\/refresh)?$/.exec(request.url())?.slice(0, 1) ?? [])),
  );

  await restartServer(host, dataDir, async () => {
    await expect(page.getByRole("img", { name: "disconnected" })).toBeVisible();
    await press(page, "b");
    await expect(page.getByText("WebSocket is not open. Cannot send trade message.")).toBeVisible();
    await page.clock.runFor(6_000);
    await expect(positions).toContainText(/Error fetching positions[^]*PEPE[^]*Stale price/);
    await expect.poll(() => [...new Set(polls)].sort()).toEqual(["/api/positions", "/api/positions/refresh"]);
  });

  await expect(page.getByRole("img", { name: "connected", exact: true })).toBeVisible();
  polls.length = 0;
  await mintwire.drill("move", { mint, percent: 50 });
  await expect(positions).toContainText(/\+43\.\d%/);
  await expect(positions).not.toContainText(/Error fetching positions|Stale price/);
  await page.clock.fastForward(6_000);
  await press(page, "g", "p", "j", "s", "s");
  await expect(positions).toContainText("You don't have any open positions yet.");
  expect(polls).toEqual([]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("one pane at a time buys and sells by touch", async ({ terminal: page, mintwire }) => {
    const { mint } = await mintwire.drill("launch", { launchpad: "pump", symbol: "THUMB" });
    const tabs = page.getByRole("navigation", { name: "Trading" });
    await expect(page.locator("[data-pane]")).toHaveCount(1);
    await expect(page.getByRole("complementary", { name: "Your Portfolio" })).toHaveCount(0);
    await expect(page.getByText("PRACTICE · simulated")).toBeInViewport({ ratio: 1 });

    await page.getByRole("button", { name: "Menu", exact: true }).tap();
    await expectAccessible(page);
    await page.getByRole("dialog", { name: "Menu" }).getByRole("link", { name: "Tokens" }).tap();
    await page
      .locator(`[data-id="${mint}"]`)
      .getByRole("button", { name: /0\.1 SOL/ })
      .tap();
    await tabs.getByRole("link", { name: "Positions, 1 open" }).tap();
    await expect(pane(page, "Positions")).toContainText("THUMB");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await page.getByRole("button", { name: "Sell 100%" }).tap();
    await expect(pane(page, "Positions")).toContainText("You don't have any open positions yet.");
  });
});

test("a toast that comes while the one that it replaces is leaving is still shown", async ({ terminal: page }) => {
  const hint = page
    .locator('[data-sonner-toast][data-removed="false"]')
    .filter({ hasText: "Put the cursor on a coin" });
  await expect(async () => {
    await press(page, "g", "t", "b");
    await expect(hint).toBeVisible({ timeout: 1_000 });
  }).toPass();

  const shownAgain = await page.evaluate(async () => {
    const pressBuy = () =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "b", code: "KeyB", keyCode: 66, bubbles: true }));
    const until = (selector: string, present = true) =>
      new Promise<void>((resolve) => {
        const look = () => Boolean(document.querySelector(selector)) === present && resolve();
        new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true });
      });
    pressBuy();
    await until('[data-sonner-toast][data-removed="true"]');
    pressBuy();
    await until('[data-sonner-toast][data-removed="true"]', false);
    return document.querySelector("[data-sonner-toast]")?.textContent ?? "";
  });
  expect(shownAgain).toContain("Put the cursor on a coin");
});
