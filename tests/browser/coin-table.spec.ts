import type { Locator } from "@playwright/test";
import { enterPractice as scriptAt } from "../support/api-client";
import { expectAccessible } from "./support/accessibility";
import { cursorRow, expect, pane, press, test } from "./support/fixtures";

const mintsIn = (list: Locator) => list.locator("[data-id]").evaluateAll((rows) => rows.map((row) => row.dataset.id));

test.describe("on 2560×1440, less a browser's bars", () => {
  test.use({ viewport: { width: 2560, height: 1300 } });

  test("30 coins show, and three lists side by side share one cursor", async ({ terminal: page, mintwire }) => {
    const tokens = pane(page, "Tokens");
    const launch = async (symbol: string) => (await mintwire.drill("launch", { symbol })).mint;
    const graduated = await launch("DONE");
    await mintwire.drill("graduate", { mint: graduated });
    const mints: string[] = [];
    for (let count = 0; count < 29; count++) mints.unshift(await launch(`C${count}`));
    const last = tokens.locator(`[data-id="${graduated}"]`);
    await expect(last).toHaveAttribute("data-index", "29");
    await expect(last).toBeInViewport({ ratio: 0.99 });
    expect((await last.boundingBox())!.height).toBe(28);
    await expect(tokens.getByRole("row").first()).toContainText(/MC.*30s.*Trend.*Inflow.*B\/S.*Liq.*Sniper.*Links/);

    await press(page, "g", "t", "j", "j", "z");
    const list = (name: string) => tokens.getByRole("grid", { name, exact: true });
    const expectCursor = async (name: string, mint: string) => {
      await expect(list(name).getByRole("row", { selected: true })).toHaveAttribute("data-id", mint);
      await expect(cursorRow(page, "Tokens")).toHaveCount(1);
      await expect(list(name)).toBeFocused();
    };
    await expectCursor("New", mints[1]!);
    await expect(list("Graduating")).toHaveAttribute("aria-rowcount", "30");
    const graduating = await mintsIn(list("Graduating"));
    await press(page, "ArrowRight");
    await expectCursor("Graduating", graduating[1]!);
    await press(page, "3");
    await expectCursor("Graduated", graduated);
    await press(page, "b");
    await expect(cursorRow(page, "Tokens")).toContainText("Held");

    // One click both moves the cursor and buys.
    await list("New").locator(`[data-id="${mints[4]}"]`).getByRole("button", { name: "Buy 0.1 SOL" }).click();
    await expectCursor("New", mints[4]!);
    await expect(cursorRow(page, "Tokens")).toContainText("Held");
    const orders = await (await scriptAt(mintwire.url)).get("/orders");
    expect(orders.map(({ mint }) => mint).sort()).toEqual([graduated, mints[4]].sort());
    await press(page, "z");
    await expectCursor("Coins", mints[4]!);
  });
});

test("a post's list opens on the leader that its card showed, or on nothing", async ({ terminal: page, mintwire }) => {
  const { drill } = mintwire;
  const tokens = pane(page, "Tokens");
  const { postId } = await drill("post", { text: "Say hello to my new pet" });
  const { mint: first } = await drill("launch", { symbol: "FIRST", postId });
  const { mint: leader } = await drill("launch", { symbol: "BIG", postId });
  await drill("move", { mint: leader, percent: 80 });
  await expect(pane(page, "Feed")).toContainText(/2 coins.*BIG/);
  await press(page, "g", "f", "Home", "Enter");
  await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", leader);
  await expect(tokens.getByRole("note")).toContainText("Say hello to my new pet");
  await expect(cursorRow(page, "Tokens").getByRole("img", { name: "Cites the post" })).toBeVisible();
  await expect(cursorRow(page, "Tokens").getByRole("img", { name: /Top 10 hold \d+%/ })).toBeVisible();
  expect(await mintsIn(tokens)).toEqual([first, leader]);
  await press(page, "o", "o");
  await expect.poll(() => mintsIn(tokens)).toEqual([leader, first]);
  await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", leader);

  await press(page, "x", "g", "f");
  const script = await scriptAt(mintwire.url);
  await script.call("PATCH", "/settings", { tokenFilters: { marketCap: { min: null, max: 15_000 } } });
  await expect(pane(page, "Feed")).toContainText(/BIG.*FIRST leads/);
  await press(page, "Enter");
  await expect.poll(() => mintsIn(tokens)).toEqual([first]);
  await expect(tokens.getByRole("status")).toContainText("The leader, BIG, is hidden by your filters.");
  await expect(cursorRow(page, "Tokens")).toHaveCount(0);
  await expectAccessible(page);
  await press(page, "Enter");
  await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", leader);
});
