import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, cursorRow, expect, press, test } from "./support/fixtures";
import { backstage, palette, preview, previewed, sendLine, typeInPalette } from "./support/palette";

test("a stop moves to entry in two keys, and asks first if that would sell or loosen", async ({
  terminal: page,
  mintwire,
}) => {
  const { api, statuses } = await backstage(mintwire);
  const mint = await cursorOnNewCoin(page, mintwire);
  const levels = async () =>
    (await api.get("/automations")).protections[0]?.levels.map(({ id, trigger }) => `${id} ${trigger}`);
  const asks = async (warning: string) => {
    await expect(palette(page).getByRole("alert")).toContainText(warning);
    await press(page, "Escape");
  };
  await sendLine(page, "buy 0.2 sl 30 tp 5x");
  await expect.poll(levels).toEqual(["sl 30", "tp1 400"]);
  await press(page, "g", "p", "j");
  await expect(cursorRow(page, "Positions")).toContainText("PEPE");
  await press(page, "s", "e");
  await asks("This sells at once");

  await mintwire.drill("move", { mint, percent: 30 });
  await expect.poll(async () => (await api.get("/automations")).protections[0].changePercent).toBeGreaterThan(20);
  await press(page, "s", "e");
  await expect.poll(levels).toEqual(["sl_gain 0", "tp1 400"]);

  await sendLine(page, "sl +20 trail 40");
  await expect.poll(levels).toEqual(["sl_gain 20", "trailing 40", "tp1 400"]);
  await press(page, "s", "e");
  await asks("This loosens a stop");
  // The buy would raise the entry, and the stop with it.
  await press(page, "Shift+B");
  await asks("This sells at once");

  await press(page, "Shift+E");
  await expect(page.getByLabel("Stop loss trigger")).toHaveValue("+20");
  await page.getByLabel("Stop loss trigger").fill("2K");
  await expect(page.getByRole("dialog")).toContainText("This loosens a stop");
  await press(page, "Enter");
  await expect.poll(levels).toEqual(["sl_cap 2000", "trailing 40", "tp1 400"]);
  expect(await statuses()).toEqual(["filled"]);
});

test("one line trades from several wallets, with a result for each", async ({ terminal: page, mintwire }) => {
  const { api, launch, statuses } = await backstage(mintwire);
  const mint = await launch("PEPE");
  const toast = page.locator("[data-sonner-toast]");
  await typeInPalette(page, "buy 10% pepe all wallets p2 slip 0.5 fee 0.002");
  await previewed(page);
  await expect(preview(page)).toContainText(/Wallet 1.*Wallet 2.*Total, 2 wallets.*for the others/);
  await expectAccessible(page);
  await press(page, "Enter");
  await expect(toast.filter({ hasText: "filled in 2 of 2 wallets" })).toBeVisible();
  for (const { preset, fill } of await api.get("/orders")) {
    expect(preset).toBe(2);
    expect(fill.networkFeeLamports / 1e9).toBeCloseTo(0.002, 4);
  }

  await sendLine(page, "sell all pepe w2");
  await expect.poll(statuses).toEqual(["filled", "filled", "filled"]);
  await sendLine(page, "sell 0.1 sol pepe w1-2");
  await expect(toast.filter({ hasText: "filled in 1 of 2 wallets" })).toContainText("Wallet 2 holds none");

  const [{ marketcapUSD }] = await api.get("/positions");
  await sendLine(page, "buy 0.1 pepe at -30%");
  await expect
    .poll(async () => (await api.get("/automations")).resting)
    .toMatchObject([{ mint, direction: "below", marketCapUsd: expect.closeTo(marketcapUSD * 0.7, -2) }]);
});
