import type { Page } from "@playwright/test";
import { enterPractice as scriptAt } from "../support/api-client";
import { madePosition } from "../support/made-position";
import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, enterPractice, expect, pane, press, test } from "./support/fixtures";
import { stageSocket } from "./support/staged-socket";

const GONE = "11111111111111111111111111111112";

/** The page does not hear the messages for which `cutOff` is true. Its socket stays open. */
async function cuttableSocket(page: Page) {
  const line = { cutOff: (() => false) as (type: string) => boolean, close: async () => {} };
  await page.routeWebSocket(/\/api\/socket/, (route) => {
    line.close = () => route.close();
    route.connectToServer().onMessage((frame) => line.cutOff(JSON.parse(String(frame)).type) || route.send(frame));
  });
  return line;
}

async function asUserWith(page: Page, status: () => string) {
  await page.route("**/api/auth/refresh*", async (route) => {
    const response = await route.fetch();
    const user = (await response.json())?.user;
    await route.fulfill({ response, json: user ? { user: { ...user, subscriptionStatus: status() } } : null });
  });
}

test("a hung server leaves exits unknown and figures stale, ends a dialog's wait, and all recovers", async ({
  page,
  mintwire,
}) => {
  const line = await cuttableSocket(page);
  await page.clock.install();
  await enterPractice(page, mintwire.url);
  const mint = await cursorOnNewCoin(page, mintwire);
  const script = await scriptAt(mintwire.url);
  await script.call("POST", "/orders", {
    tradeId: "t",
    tokenAddress: mint,
    side: "buy",
    exits: { sl_trigger_percentage: 20, sl_sell_percentage: 100 },
  });
  const positions = pane(page, "Positions");
  await expect(positions).toContainText("Protected");
  await press(page, "g", "w");
  await pane(page, "Wallets").getByRole("button", { name: "Rename" }).first().click();
  await page.getByRole("dialog").getByRole("textbox").fill("Renamed");

  line.cutOff = () => true;
  await page.route("**/api/**", () => {});
  await Promise.all([page.waitForRequest((request) => request.method() !== "GET"), press(page, "Enter")]);
  await page.clock.runFor(9_000);
  await expect(page.getByText("The server is not answering.")).toBeVisible();
  await page.clock.fastForward(30_000);
  await expect(page.getByText(/did not answer in time/)).toBeVisible();
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue("Renamed");
  await press(page, "Escape");
  await expect(positions).toContainText(/SOL stale.*Stale price.*Exits unknown/);
  await expect(pane(page, "Automations")).toContainText(/Out of date.*Exits unknown/);
  await expect(pane(page, "Tokens")).toContainText("Out of date");
  await expect(page.getByRole("main")).not.toContainText(/protected/i);
  await expect(page.getByRole("contentinfo")).toContainText(/SOL stale.*prices not updating/);
  await expect(page.getByRole("img", { name: "connected", exact: true })).toHaveCount(0);

  await page.route("**/assets/Messages-*.js", (route) => route.abort());
  await press(page, "g", "m");
  await expect(pane(page, "Messages")).toContainText("This pane could not be shown");
  await expectAccessible(page);

  line.cutOff = () => false;
  await page.unrouteAll();
  // A socket that was opened meanwhile has lost its greeting, which no real one can do.
  await line.close();
  await expect(async () => {
    await page.clock.fastForward(5_000);
    await expect(pane(page, "Messages")).toContainText("PEPE", { timeout: 500 });
    await expect(positions).toContainText("Protected", { timeout: 500 });
  }).toPass({ intervals: [0], timeout: 30_000 });
  await expect(page.locator("body")).not.toContainText(/stale|not answering|Error fetching/i);
});

test("what is not read yet is never drawn as none, and a watched coin that is gone can be removed", async ({
  page,
  mintwire,
}) => {
  const script = await scriptAt(mintwire.url);
  await script.call("PUT", "/documents/watchlist", { text: JSON.stringify({ mints: [GONE] }) });
  const send = await stageSocket(page, "positions");
  await page.route("**/api/positions", () => {});
  await page.route("**/api/documents/watchlist", (route) => route.fulfill({ status: 502 }));
  await enterPractice(page, mintwire.url);
  send({ type: "positions", data: [madePosition("SLOW", null, { unread: true })] });
  await expect(pane(page, "Positions")).toContainText(/1 unknown.*SLOW.*Not read yet/);
  await expect(pane(page, "Positions")).not.toContainText("$0.00");

  const tokens = pane(page, "Tokens");
  await press(page, "g", "t", "4");
  await expect(tokens).toContainText("Error loading your watchlist");
  await page.unroute("**/api/documents/watchlist");
  await expect(tokens.getByRole("listitem")).toContainText(/Nothing exists at that address/);
  await expect(tokens).not.toContainText("Your watchlist is empty");
  await expectAccessible(page);
  await press(page, "ControlOrMeta+k");
  await page.getByRole("dialog").getByRole("combobox").fill("Remove the coins that are gone");
  await expect(page.getByRole("option", { selected: true })).toContainText("1 coin");
  await press(page, "Enter");
  await expect(tokens).toContainText("Your watchlist is empty");
  await expect.poll(async () => (await script.get("/documents/watchlist")).text).toBe('{"mints":[]}');
});

test("coming back from Plans shows all that changed meanwhile, and so does a change of plan", async ({
  page,
  mintwire,
}) => {
  let status = "expired";
  const send = await stageSocket(page);
  await enterPractice(page, mintwire.url);
  await asUserWith(page, () => status);
  send({ type: "changed", data: { resource: "billing" } });
  await press(page, "g", "m");
  await expect(pane(page, "Messages")).toContainText("No messages yet");
  await page.getByRole("link", { name: "See plans" }).click();
  await expect(page.getByRole("radiogroup", { name: "Plans" })).toBeVisible();

  const script = await scriptAt(mintwire.url);
  const { mint } = await mintwire.drill("launch", { launchpad: "pump", symbol: "AWAY" });
  await (await script.socket()).trade({ side: "buy", tokenAddress: mint });
  await script.call("PATCH", "/settings", { tradingPreferences: { quickBuyAmountSol: 0.25 } });
  const [{ id }] = await script.get("/wallets");
  await script.call("PATCH", `/wallets/${id}`, { walletName: "Other" });
  status = "active";
  await page.goBack();
  await expect(page.getByRole("contentinfo")).toContainText(/Other · .*buy 0\.25/);
  await expect(pane(page, "Messages")).toContainText("AWAY");
  await expect(page.getByText("Your subscription expired.")).toBeHidden();
});

test("a plan that is chosen before signing in is kept, once", async ({ page, mintwire }) => {
  const offer = await (await page.request.get(`${mintwire.url}/api/plans`)).json();
  await page.route("**/api/plans", (route) => route.fulfill({ json: { ...offer, enabled: true } }));
  await page.goto(`${mintwire.url}/checkout?plan=quarterly`);
  await expect(page.getByRole("heading", { name: "Sign in to pay" })).toBeVisible();
  await page.goto(`${mintwire.url}/login`);
  await page.getByRole("button", { name: "Enter practice" }).click();
  await expect(page).toHaveURL(/\/checkout\?plan=quarterly$/);
  await page.getByRole("link", { name: "Open the terminal" }).click();
  await expect(pane(page, "Feed")).toBeVisible();

  await asUserWith(page, () => "inactive");
  await page.reload();
  await expect(page.getByRole("heading", { name: "Select a plan to access premium features" })).toBeVisible();
});

test("a browser that missed another's saves keeps them, and says saved only once it is", async ({ page, mintwire }) => {
  const line = await cuttableSocket(page);
  await enterPractice(page, mintwire.url);
  const mint = await cursorOnNewCoin(page, mintwire);
  line.cutOff = (type) => type === "changed";
  const script = await scriptAt(mintwire.url);
  const layouts = ["Laptop", "Theirs"].map((name) => ({ name, saved: "tokens" }));
  await script.call("PUT", "/documents/layouts", { text: JSON.stringify({ version: 1, layouts }) });
  await script.call("PUT", "/documents/watchlist", { text: JSON.stringify({ mints: [GONE] }) });
  const stored = async (name: string) => JSON.parse((await script.get(`/documents/${name}`)).text);

  await press(page, "m");
  await expect.poll(() => stored("watchlist")).toEqual({ mints: [mint, GONE] });

  await page.route("**/api/documents/layouts", (route) => route.abort(), { times: 1 });
  await press(page, "v", "s");
  await page.getByLabel("Layout name").fill("Mine");
  await press(page, "Enter");
  await expect(page.getByText("Layout kept in this tab")).toBeVisible();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect.poll(async () => (await stored("layouts")).layouts).toMatchObject([...layouts, { name: "Mine" }]);
  await press(page, "v", "2");
  await expect(page.getByRole("button", { name: /^Layout:/ })).toHaveText("Theirs");
});

test("figures go on updating in a translated page, and no pane is squeezed on a laptop", async ({
  terminal: page,
  mintwire,
}) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  const mint = await cursorOnNewCoin(page, mintwire);
  await press(page, "b", "v", "p");
  await expect(pane(page, "Positions")).toContainText(/−\d\.\d%/);
  // As a browser does it: each text that may be translated gives way to a new element.
  await page.evaluate(() => {
    for (const element of document.body.querySelectorAll<HTMLElement>("*"))
      for (const node of element.translate ? [...element.childNodes] : [])
        if (node instanceof Text)
          node.replaceWith(Object.assign(document.createElement("font"), { textContent: `«${node.data}»` }));
  });
  await expect(pane(page, "Feed")).toContainText("«Here comes PEPE»");
  await mintwire.drill("move", { mint, percent: 50 });
  await expect(pane(page, "Positions")).toContainText(/0\.14\d\d SOL.*\+0\.04\d\d SOL.*\+4\d\.\d%/);

  const widths = () =>
    page
      .locator("[data-pane]")
      .evaluateAll((panes) => panes.map((one) => Math.round(one.getBoundingClientRect().width)));
  const before = await widths();
  await press(page, "g", "w");
  await expect(pane(page, "Wallets")).toContainText("Primary");
  await expect.poll(async () => Math.min(...(await widths()))).toBeGreaterThanOrEqual(280);
  for (const one of await page.locator("[data-pane]").all()) await expect(one).toBeInViewport({ ratio: 0.99 });
  await press(page, "Escape");
  await expect.poll(widths).toEqual(before);

  await page.setViewportSize({ width: 1000, height: 768 });
  await press(page, "g", "p");
  await expect.poll(async () => Math.min(...(await widths()))).toBeGreaterThanOrEqual(280);
  await expect(pane(page, "Positions")).toBeInViewport({ ratio: 0.99 });
  await press(page, "z");
  expect(await pane(page, "Positions").boundingBox()).toEqual(await page.getByRole("main").boundingBox());
});

test("on a phone the balance stays whole beside a long name and a warning", async ({ page, mintwire }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await stageSocket(page, "status");
  await enterPractice(page, mintwire.url);
  const script = await scriptAt(mintwire.url);
  const [{ id }] = await script.get("/wallets");
  await script.call("PATCH", `/wallets/${id}`, { walletName: "A wallet with a very long name indeed" });
  const bar = page.getByRole("contentinfo");
  await expect(bar).toContainText(/indeed.*prices not updating/);
  for (const text of [/^ ?· [\d.]+ SOL$/, /PRACTICE/]) await expect(bar.getByText(text)).toBeInViewport({ ratio: 1 });
});
