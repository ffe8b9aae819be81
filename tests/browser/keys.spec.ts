import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, cursorRow, enterPractice, expect, pane, press, test } from "./support/fixtures";
import { backstage, choose, highlighted, palette, typeInPalette, watchTrades } from "./support/palette";

const SHIFT = 8;
const CONTROL = 2;
type Press = [key: string, code: string, modifiers?: number];

/** Sends the presses without waiting between them, and releases none until all are down. */
async function roll(page: Page, ...presses: Press[]) {
  const devTools = await page.context().newCDPSession(page);
  const sent = (["keyDown", "keyUp"] as const).flatMap((type) =>
    presses.map(([key, code, modifiers = 0]) => {
      const text = type === "keyDown" && key.length === 1 && modifiers !== CONTROL ? key : undefined;
      return devTools.send("Input.dispatchKeyEvent", { type, key, code, modifiers, text });
    }),
  );
  await Promise.all(sent);
  await devTools.detach();
}
const letters = (text: string) => [...text].map((key): Press => [key, `Key${key.toUpperCase()}`]);

test("trade keys: typing, holding, rolling and other layouts", async ({ page, mintwire }) => {
  const { statuses } = await backstage(mintwire);
  const trades = watchTrades(page);
  await enterPractice(page, mintwire.url);
  const mint = await cursorOnNewCoin(page, mintwire);

  await test.step("typing into a strategy's name trades nothing", async () => {
    await choose(page, "create strategy");
    await expect(page.getByRole("dialog").getByRole("textbox").first()).toBeFocused();
    await page.keyboard.type("big sells 100");
    await press(page, "Enter", "Tab", "9", "0", "Tab", "1", "Enter");
    await expect(pane(page, "Automations")).toContainText("big sells 100");
    await expect(page.getByRole("dialog")).toBeHidden();
    await press(page, "g", "t");
  });

  await test.step("typing straight after Ctrl+K is all text, even in the middle of a sequence", async () => {
    await roll(page, ["g", "KeyG"], ["k", "KeyK", CONTROL], ...letters("bigbossb"));
    await expect(palette(page).getByRole("combobox")).toHaveValue("bigbossb");
    await press(page, "Escape");
    await pane(page, "Tokens").dispatchEvent("keydown", { key: "b", code: "KeyB", isComposing: true });
    expect(trades).toEqual([]);
  });

  await test.step("a key held for two seconds' worth of repeats buys once", async () => {
    for (let repeat = 0; repeat < 60; repeat++) await page.keyboard.down("b");
    await page.keyboard.up("b");
    await expect.poll(statuses).toEqual(["filled"]);
    await expect(pane(page, "Positions")).toContainText("PEPE");
  });

  await roll(page, ...letters("gfgtb"));
  await roll(page, ["и", "KeyB"], ["B", "KeyB"], ["b", "KeyN"], ["И", "KeyB", SHIFT]);
  await roll(page, ["s", "KeyS"], ["(", "Digit5"], ["ы", "KeyS"], ["3", "Digit3", SHIFT]);
  await roll(page, ["s", "KeyS"], ["{", "Digit7", 3], ["/", "Digit7", SHIFT], ...letters("bs"));
  await expect(palette(page).getByRole("combobox")).toHaveValue("bs");
  expect(trades.map(({ isBigBuy, amount }) => amount ?? (isBigBuy ? "big" : "quick")).join()).toBe(
    "quick,quick,quick,quick,quick,big,50,30",
  );
  expect(new Set(trades.map(({ tokenAddress }) => tokenAddress))).toEqual(new Set([mint]));

  await test.step("panic asks first, by key and from the palette; an empty palette never trades", async () => {
    const panics: string[] = [];
    page.on("request", (request) => request.url().endsWith("/panic") && panics.push(request.url()));
    await press(page, "Escape", "Shift+X");
    await expect(page.getByRole("contentinfo").getByRole("alert")).toContainText(/sell.*Enter confirm/is);
    await press(page, "Escape");
    await choose(page, "panic");
    await expect(page.getByRole("button", { name: "Cancel" })).toBeFocused();
    await press(page, "Enter");
    await typeInPalette(page, "");
    await expect(highlighted(page)).toHaveAttribute("data-value", /^(tokens\.|automations\.askPanic)/);
    await press(page, "Escape");
    expect([panics.length, trades.length]).toEqual([0, 8]);
    await press(page, "Shift+X", "Enter");
    await expect.poll(() => panics.length).toBe(1);
  });
});

test("while coins pour in and re-rank, a buy always gets the highlighted coin", async ({ page, mintwire }) => {
  const { api, launch } = await backstage(mintwire);
  const mints = [await launch("SAME"), await launch("SAME"), await launch("SAME")];
  const trades = watchTrades(page);
  await enterPractice(page, mintwire.url);
  await press(page, "g", "t");
  await expect(pane(page, "Tokens").locator("[data-id]")).toHaveCount(3);
  await choose(page, "sort market cap", /market cap/i);
  // A new order empties the list until the server answers, and "j" finds no row in an empty list.
  await expect(pane(page, "Tokens").locator("[data-id]")).toHaveCount(3);
  const seen = await page.evaluateHandle(() => {
    const ids: (string | undefined)[] = [];
    const row = () => document.querySelector<HTMLElement>('[data-pane="tokens"] [role="row"][aria-selected="true"]');
    addEventListener("keydown", ({ key }) => key === "b" && ids.push(row()?.dataset.id), true);
    return ids;
  });

  let pouring = true;
  const pour = (async () => {
    for (let round = 0; pouring; round++) {
      mints.push((await mintwire.drill("launch", { symbol: "SAME" })).mint);
      await mintwire.drill("move", { mint: mints[(round * 7) % mints.length], percent: round % 2 ? -3 : 4 });
      await expect.poll(async () => (await api.get("/coins/index")).length).toBe(mints.length);
    }
  })();
  for (const moves of ["j", "j j", "k", "Home k", "j", "End", "k k", "Home k", "j j j", "k"]) {
    const launched = mints.length;
    await press(page, ...moves.split(" "));
    await expect.poll(() => mints.length).toBeGreaterThan(launched);
    await expect(cursorRow(page, "Tokens")).toHaveCount(1);
    await press(page, "b");
  }
  pouring = false;
  await pour;

  const highlightedMints = await seen.jsonValue();
  expect(new Set(highlightedMints).size).toBeGreaterThan(3);
  expect(trades.map(({ tokenAddress }) => tokenAddress)).toEqual(highlightedMints);
  const ordered = async () => (await api.get("/orders")).map(({ mint }: { mint: string }) => mint).sort();
  await expect.poll(ordered).toEqual(highlightedMints.toSorted());

  await test.step("a cursor that was left behind does not scroll new launches out of sight", async () => {
    await page.setViewportSize({ width: 1600, height: 520 });
    await choose(page, "show new launches");
    await expect(pane(page, "Tokens").getByRole("button", { name: "Sorted by Age" })).toBeVisible();
    const list = pane(page, "Tokens").getByRole("grid");
    // The headings are a row too.
    await expect(list).toHaveAttribute("aria-rowcount", String(mints.length + 1));
    await expect(list.locator("[data-id]").first()).toHaveAttribute("data-id", mints.at(-1)!);
    await press(page, "End");
    await expect(cursorRow(page, "Tokens")).toHaveAttribute("aria-rowindex", String(mints.length + 1));
    await expect(cursorRow(page, "Tokens")).toBeInViewport();
    await press(page, "g", "f");
    await expect(pane(page, "Feed")).toHaveAttribute("data-focused", "true");
    const newest = await launch("FRESH");
    await expect(list).toHaveAttribute("aria-rowcount", String(mints.length + 2));
    await expect(cursorRow(page, "Tokens")).toHaveCount(0);
    await expect(pane(page, "Tokens").locator(`[data-id="${newest}"]`)).toBeInViewport();
    await press(page, "g", "t", "b");
    await expect(page.getByText("Put the cursor on a coin")).toBeVisible();
  });
});

test("keys are remapped, exported and imported, and a damaged keymap is left alone", async ({ page, mintwire }) => {
  const { api, statuses } = await backstage(mintwire);
  const stored = async () => (await api.get("/documents/keymap")).text;
  await enterPractice(page, mintwire.url);
  await cursorOnNewCoin(page, mintwire);
  const dialog = page.getByRole("dialog");

  await choose(page, "edit keys");
  await expect(page.getByRole("combobox", { name: "Find a command" })).toBeFocused();
  await page.keyboard.type("quick buy");
  await press(page, "Enter", "g");
  await expect(dialog.getByRole("alert")).toContainText("Go to Feed");
  await press(page, "Backspace", "z");
  await expect(dialog.getByRole("alert")).toContainText("Maximise");
  await expectAccessible(page);
  await press(page, "Enter");
  await expect(highlighted(page)).toContainText("changed");
  await expectAccessible(page);
  await press(page, "Escape");
  await expect(page.getByRole("contentinfo")).toContainText("z buy");
  await press(page, "b", "z", "?");
  await expect(dialog.locator("dt:text-is('Quick buy') + dd")).toHaveText("z");
  await expect.poll(statuses).toEqual(["filled"]);
  await press(page, "Escape");
  const [download] = await Promise.all([page.waitForEvent("download"), choose(page, "export keys")]);
  const exported = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(exported.keys).toEqual({ "trade.quickBuy": ["z"], "pane.maximise": [] });

  await api.call("PUT", "/documents/keymap", { text: '{"keys": {' });
  await page.reload();
  await expect(page.getByText("Your keymap is damaged")).toBeVisible();
  await choose(page, "import keys");
  const lines = [{ key: "Alt+2", line: "buy 0.3 pepe" }];
  await dialog.getByLabel("Keymap as JSON").fill(JSON.stringify({ ...exported, lines }));
  await expect(dialog.getByRole("list")).toContainText("buy 0.3 pepe");
  await dialog.getByRole("button", { name: "Import" }).press("Enter");
  await expect(dialog.getByRole("alert")).toContainText("damaged");
  await expectAccessible(page);
  expect(await stored()).toBe('{"keys": {');

  await press(page, "Escape");
  await choose(page, "reset all keys");
  await dialog.getByRole("button", { name: "Reset" }).press("Enter");
  await expect(dialog).toBeHidden();
  await choose(page, "import keys");
  const buffer = Buffer.from(`\ufeff${JSON.stringify({ ...exported, lines })}`, "utf16le");
  await dialog.getByLabel("Keymap file").setInputFiles({ name: "keys.json", mimeType: "application/json", buffer });
  await expect(dialog.getByRole("list")).toContainText("Quick buy");
  await dialog.getByRole("button", { name: "Import" }).press("Enter");
  await expect(dialog).toBeHidden();
  expect(JSON.parse(await stored()).keys).toEqual(exported.keys);

  // A line that names a ticker is previewed, since the ticker may have changed hands.
  await press(page, "Alt+2");
  await expect(palette(page).getByRole("combobox")).toHaveValue("buy 0.3 pepe ");
  expect(await statuses()).toEqual(["filled"]);
});
