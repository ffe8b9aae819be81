import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/accessibility";
import { expect, pane, press, test } from "./support/fixtures";

const box = async (page: Page, name: string) =>
  (await pane(page, name).boundingBox()) ?? { x: NaN, y: NaN, width: NaN, height: NaN };
const layoutButton = (page: Page) => page.getByRole("button", { name: /^Layout:/ });
const expectLayout = (page: Page, name: string) => expect(layoutButton(page)).toHaveText(name);
const stored = (page: Page, text: string) =>
  page.waitForResponse(
    (reply) => reply.url().endsWith("/documents/layouts") && Boolean(reply.request().postData()?.includes(text)),
  );

async function expectFocusIn(page: Page, name: string) {
  await expect(pane(page, name)).toHaveAttribute("data-focused", "true");
  await expect(pane(page, name).and(page.locator(":focus-within"))).toBeVisible();
}

async function chooseLayoutItem(page: Page, name: RegExp) {
  await layoutButton(page).click();
  await page.getByRole("menuitem", { name }).click();
}

test("a layout is built and saved by keys, outlives the browser's storage, and is renamed and deleted", async ({
  terminal: page,
  mintwire,
}) => {
  await expectLayout(page, "Laptop");
  await mintwire.drill("post", { text: "The list appears, and takes the focus." });
  await expect(pane(page, "Feed").getByRole("grid")).toBeFocused();
  for (const [key, name] of [
    ["3", "Ultrawide"],
    ["2", "1440p"],
    ["1", "Laptop"],
  ] as const) {
    await press(page, "v", key);
    await expectLayout(page, name);
    for (const title of ["Feed", "Tokens", "Chart", "Positions", "Orders", "Automations"])
      await expect(pane(page, title)).toBeVisible();
    await expectFocusIn(page, "Feed");
  }

  await press(page, "g", "a", "v", "x");
  await expect(pane(page, "Automations")).toHaveCount(0);
  await expectFocusIn(page, "Feed");
  await press(page, "v", "d");
  await expect(page.getByRole("dialog", { name: "Split Feed" })).toBeVisible();
  await press(page, "m");
  await expectFocusIn(page, "Feed");
  await press(page, "g", "m");
  await expectFocusIn(page, "Messages");
  const [feed, tokens] = [await box(page, "Feed"), await box(page, "Tokens")];
  expect((await box(page, "Messages")).x).toBe(feed.x);

  await press(page, "v", "l");
  await expect.poll(async () => (await box(page, "Messages")).x).toBeCloseTo(tokens.x, 0);
  await press(page, "v", "Shift+H");
  await expect.poll(async () => (await box(page, "Messages")).x).toBe(feed.x);
  await expectFocusIn(page, "Messages");
  await press(page, "Shift+ArrowRight", "Shift+ArrowRight");
  await expect.poll(async () => (await box(page, "Messages")).width).toBeGreaterThan(feed.width + 100);
  const built = await box(page, "Messages");

  await press(page, "z");
  await expect(pane(page, "Feed")).toBeHidden();
  expect(await box(page, "Messages")).toEqual(await page.getByRole("main").boundingBox());
  await press(page, "g", "t");
  await expectFocusIn(page, "Tokens");
  await press(page, "Escape", "v", "s");
  await page.getByLabel("Layout name").fill(" ultrawide ");
  await press(page, "Enter");
  await expect(page.getByRole("dialog")).toContainText("You already have a layout called Ultrawide.");
  await page.getByLabel("Layout name").fill("Sniping");
  await Promise.all([stored(page, "Sniping"), press(page, "Enter")]);
  await expectLayout(page, "Sniping");
  await expectFocusIn(page, "Tokens");

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expectLayout(page, "Laptop");
  await expect(async () => {
    await press(page, "v", "4");
    await expect(layoutButton(page)).toHaveText("Sniping", { timeout: 500 });
  }).toPass();
  await expect.poll(async () => (await box(page, "Messages")).width).toBeCloseTo(built.width, 0);

  await press(page, "v", "x");
  await expectLayout(page, "Sniping · edited");
  await press(page, "v", "0", "v", "n");
  await page.getByLabel("Layout name").fill("Mornings");
  await press(page, "Enter");
  await expectLayout(page, "Mornings");
  await chooseLayoutItem(page, /Delete layout/);
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expectLayout(page, "Laptop");
});

test("the mouse resizes, swaps, moves and closes panes, and another tab follows", async ({ terminal: page }) => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await expectLayout(other, "Laptop");
  await page.bringToFront();

  const feed = await box(page, "Feed");
  await page.mouse.move(feed.x + feed.width + 3, 300);
  await page.mouse.down();
  await page.mouse.move(feed.x + feed.width + 83, 300, { steps: 3 });
  await page.mouse.up();
  await expectLayout(page, "Laptop · edited");
  expect((await box(page, "Feed")).width).toBeCloseTo(feed.width + 80, -1);

  const drag = async (name: string, onto: string, x: number) => {
    const target = await box(page, onto);
    await pane(page, name).getByRole("heading", { name, exact: true }).hover();
    await page.mouse.down();
    await page.mouse.move(target.x + target.width * x, target.y + target.height / 2, { steps: 4 });
    await page.mouse.move(target.x + target.width * x + 1, target.y + target.height / 2);
    await page.mouse.up();
  };
  await drag("Positions", "Feed", 0.5);
  await expect.poll(async () => (await box(page, "Positions")).x).toBe(feed.x);
  await drag("Orders", "Positions", 0.05);
  await expect.poll(() => box(page, "Orders")).toMatchObject({ x: feed.x, y: feed.y });
  await expectFocusIn(page, "Orders");

  await pane(page, "Chart").getByRole("button", { name: "Arrange this pane" }).click();
  await page.getByRole("menuitem", { name: "Close the pane" }).click();
  await expect(pane(page, "Chart")).toHaveCount(0);
  await expect(pane(other, "Chart")).toHaveCount(0);
  await chooseLayoutItem(page, /Reset layout/);
  await expect.poll(() => box(page, "Feed")).toEqual(feed);
});

test("damaged layouts fall back to the default and stay as they are until replaced", async ({ page, mintwire }) => {
  const { user } = await (await page.request.post(`${mintwire.url}/api/auth/practice`)).json();
  const [url, headers] = [`${mintwire.url}/api/documents/layouts`, { authorization: `Bearer ${user.accessToken}` }];
  const storedText = async () => (await (await page.request.get(url, { headers })).json()).text;
  const damaged = '{"version":1,"layouts":[{"name":"Mi';
  await page.request.put(url, { headers, data: { text: damaged } });
  await page.setViewportSize({ width: 2560, height: 1440 });
  await page.goto(`${mintwire.url}/dashboard/twitter-feed`);
  await expect(page.getByText("Your stored layouts are damaged.")).toBeVisible();
  await expectLayout(page, "1440p");

  await press(page, "g", "c", "v", "x");
  await expectLayout(page, "1440p · edited");
  await page.getByRole("button", { name: "Replace them…" }).click();
  await expectAccessible(page);
  expect(await storedText()).toBe(damaged);
  await page.getByRole("button", { name: "Replace", exact: true }).click();
  await expect(page.getByText("Your stored layouts are damaged.")).toBeHidden();
  expect(await storedText()).toContain('"draft"');

  await page.route(url, (route) => route.fulfill({ status: 500 }), { times: 1 });
  await press(page, "v", "0");
  await expect(page.getByText("Your layout could not be stored.")).toBeVisible();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect.poll(storedText).not.toContain('"draft"');
});
