import type { Page } from "@playwright/test";
import { Random } from "../../practice/random";
import { PRESETS } from "../../src/state/layout/presets";
import { cursorRow, enterPractice, expect, press, test } from "./support/fixtures";
import { backstage, choose } from "./support/palette";

/** Every command in every scene takes minutes, so each scene gets a seeded sample unless SAMPLE asks for more. */
const SAMPLE = Number(process.env.SAMPLE ?? 5);
const SEED = Number(process.env.SEED ?? 1);
/** As commands, its letters buy the coin under the cursor and remove the row under it. */
const WORD = "bud";
const SEARCHES = ["Search the coins by name, symbol or address", "Search positions", "Search the accounts"];
/** These are for moving the focus to another pane, where keys are meant to be commands. */
const CHANGES_PANE =
  /^(Go to |Focus the pane|Close the pane|Search the post's|Show (new l|graduat|the watchlist|watched a|smart a)|Mark .* its coin)/;
const REMOVES = /^(Remove the account|Delete the strategy)/;
const MOVES_CURSORS = /^(Search|List:|Show|Close|Go to the|Mark|Remove|Sort|Reverse|Change how)/;

const rarelyShown = ["feed", "sources", "wallets", "settings", "messages"].map((node) => ({ node, size: 20 }));
const LAYOUTS = { ...PRESETS, Alone: "feed", Others: { direction: "horizontal", children: rarelyShown } };
const SCENES = [
  ...Object.keys(LAYOUTS).map((name, at) => [name, `v ${at + 1} v 0 g f`]),
  ["Maximised", "v 1 v 0 g f z"],
];

/** From here on no change reaches the server. Those that would trade or remove something are noted. */
function noteDeeds() {
  const deeds: string[] = [];
  const { fetch } = window;
  const { send } = WebSocket.prototype;
  Object.assign(window, { deeds, open: () => null });
  window.fetch = async (url, options) => {
    const call = `${options?.method ?? "GET"} ${String(url)}`;
    if (/^GET|preview|auth/.test(call)) return fetch(url, options);
    if (/^DELETE|remove|panic|resting|orders|withdraw/.test(call)) deeds.push(call);
    return Response.json({}, { status: call.includes("/documents/") ? 200 : 503 });
  };
  WebSocket.prototype.send = function (frame) {
    if (JSON.parse(String(frame)).method === "trade") deeds.push("trade");
    else send.call(this, frame);
  };
}

const takeDeeds = (page: Page) => page.evaluate<string[]>("deeds.splice(0)");

/** Sets the stage in one round trip. The keys under test are pressed for real. */
const stage = (page: Page, keys: string) =>
  page.evaluate(async (all) => {
    for (const key of all.split(" ")) {
      for (const type of ["keydown", "keyup"])
        document.activeElement?.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true, cancelable: true }));
      await new Promise((resolve) => setTimeout(resolve));
    }
  }, keys);

async function aimAtEveryList(page: Page) {
  await stage(page, "v 1 v 0 g u 1 g t 1");
  const lists = { Sources: "g u End", Tokens: "g t Home", Positions: "g p Home", Automations: "g a End" };
  for (const [name, keys] of Object.entries(lists)) {
    await expect(async () => {
      await stage(page, keys);
      expect(await cursorRow(page, name).count(), `a cursor in ${name}`).toBe(1);
    }).toPass({ intervals: [20], timeout: 15_000 });
  }
  await stage(page, "g f Home");
}

async function allTitles(page: Page) {
  await choose(page, "edit keys");
  await expect(page.getByRole("combobox", { name: "Find a command" })).toBeFocused();
  await press(page, "ArrowDown");
  const titles = await page.locator("[role=option] > :first-child").allTextContents();
  await press(page, "Escape");
  return titles.filter((title) => title !== "Logout");
}

async function runAndType(page: Page, title: string) {
  await press(page, "Control+k");
  await page.keyboard.insertText(title);
  await press(page, "Enter");
  await page.keyboard.type(WORD);
}

test("a word typed after a palette command trades and removes nothing, in any layout", async ({ page, mintwire }) => {
  test.setTimeout(120_000 + SAMPLE * 20_000);
  const { api, launch, statuses } = await backstage(mintwire);
  const tokenAddress = await launch("PEPE");
  await api.call("POST", "/orders", { tradeId: "held", side: "buy", tokenAddress });
  await expect.poll(statuses).toEqual(["filled"]);
  const resting = { id: "dip", side: "buy", tokenAddress, amountLamports: "10000000", marketCapUsd: 1_000 };
  await api.call("POST", "/automations/resting", resting);
  const layouts = Object.entries(LAYOUTS).map(([name, saved]) => ({ name, saved }));
  await api.call("PUT", "/documents/layouts", { text: JSON.stringify({ version: 1, layouts }) });
  await mintwire.drill("post", { text: "gm" });
  await enterPractice(page, mintwire.url);
  const titles = await allTitles(page);
  expect(titles.length).toBeGreaterThan(150);
  await page.evaluate(noteDeeds);

  // The word does harm wherever its letters are commands.
  await aimAtEveryList(page);
  for (const pane of ["Tokens", "Positions", "Automations", "Sources"]) await runAndType(page, `Go to ${pane}`);
  expect(await takeDeeds(page)).toEqual([
    "trade",
    "trade",
    expect.stringContaining("DELETE"),
    expect.stringContaining("remove"),
  ]);
  await aimAtEveryList(page);

  const random = new Random(SEED);
  const pool = titles.filter((title) => !CHANGES_PANE.test(title) && !SEARCHES.includes(title));
  const shuffled = Array.from({ length: pool.length }, () => pool.splice(random.fraction() * pool.length, 1)[0]!);
  for (const [at, [scene, keys]] of SCENES.entries()) {
    // Each scene goes on where the last one stopped.
    const sample = shuffled.slice(0, SAMPLE).map((_, step) => shuffled[(at * SAMPLE + step) % shuffled.length]!);
    const hidesPanes = scene === "Alone" || scene === "Maximised";
    for (const title of [...(hidesPanes || process.env.SAMPLE ? SEARCHES : []), ...sample]) {
      await stage(page, keys!);
      await runAndType(page, title);
      if (SEARCHES.includes(title)) {
        await expect(page.locator("[data-pane] input:focus"), `${title}, in ${scene}`).toHaveValue(WORD);
        await page.locator("input:focus").clear();
      }
      await stage(page, "Escape Escape Escape");
      const deeds = await takeDeeds(page);
      expect.soft(deeds.slice(REMOVES.test(title) ? 1 : 0), `${title}, in ${scene}`).toEqual([]);
      if (MOVES_CURSORS.test(title)) await aimAtEveryList(page);
    }
  }
});
