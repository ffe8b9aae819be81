import { madePosition } from "../support/made-position";
import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, cursorRow, enterPractice, expect, pane, press, test } from "./support/fixtures";
import { NO_AUTOMATION, stageSocket } from "./support/staged-socket";

test("the pane and the sidebar go through loading, error, empty and full, driven by keys", async ({
  page,
  mintwire,
}) => {
  const send = await stageSocket(page, "positions", "automation");
  let fail = () => {};
  const failing = new Promise<void>((resolve) => (fail = resolve));
  await page.route("**/api/positions", (route) => failing.then(() => route.fulfill({ status: 502 })));
  await enterPractice(page, mintwire.url);
  const [positions, sidebar] = [pane(page, "Positions"), page.getByRole("complementary", { name: "Your Portfolio" })];
  await press(page, "v", "p", "g", "p", "c");
  for (const place of [positions, sidebar]) await expect(place.getByRole("status", { name: "Loading" })).toBeVisible();

  fail();
  await expect(positions.getByRole("alert")).toHaveText(/Error fetching positions\s*Failed to fetch positions/);
  await expect(sidebar).toContainText("Failed to load positions. Please try again later.");
  send({ type: "positions", data: [] });
  await expect(positions).toContainText("You don't have any open positions yet.");
  await expect(sidebar).toContainText("No open positions found. Your trades will appear here.");

  const pricedAt = new Date(Date.now() - 125_000).toISOString();
  const rest = [
    madePosition("MOVER", 0.5, { priceStatus: "migrating", pricedAt }),
    madePosition("GIFT", 1.2, { unknownCostRaw: "2500000", name: "<img src=x>" }),
    ...[1, 2, 3, 4].map((number) => madePosition(`FLAT${number}`, 1)),
    madePosition("ZED", null),
  ];
  send({ type: "positions", data: [madePosition("PEPE", 2), ...rest] });
  const bare = { positionId: "PEPE", walletId: "wallet", mint: "", source: "none", state: "unprotected" } as const;
  const protections = [
    { ...bare, strategyId: null, warning: null, changePercent: 100, levels: [], next: null, failedTries: 0 },
  ];
  send({ type: "automation", data: { ...NO_AUTOMATION, protections } });
  await expect(positions.getByRole("grid")).toBeFocused();
  await expect(positions).toContainText(
    /Total Portfolio Value\$770\.00 7\.7000 SOL · 1 unknown.*Unrealized\)\+\$70\.00/,
  );
  await expect(sidebar).toContainText("$770.00 8 positions, 1 unpriced");
  await expect(sidebar).toContainText(/Migrating · 2m old/);

  const cursor = cursorRow(page, "Positions");
  await press(page, "o", "j");
  await expect(cursor).toContainText(/PEPE.*Unprotected\$200\.00\+100\.00%.*0\.0020 SOL refundable rent/);
  await press(page, "j");
  await expect(cursor).toContainText(/<img src=x>.*2\.5 tokens arrived from outside at an unknown cost/);
  await press(page, "End");
  await expect(cursor).toContainText(/ZED.*No price/);
  await expect(cursor.getByRole("button", { name: "Sell 100%" })).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);

  for (const [key, first] of [
    ["r", "MOVER"],
    ["o", "PEPE"],
    ["o", "FLAT1"],
  ] as const) {
    await press(page, key, "Home");
    await expect(cursor).toHaveAttribute("data-id", first);
  }
  await expect(positions.getByRole("combobox")).toHaveValue("symbol");
  await press(page, "f");
  await page.keyboard.type("bss");
  await expect(positions).toContainText("No positions match your search criteria.");
  await positions.getByPlaceholder("Search tokens...").fill(" $pepe");
  await press(page, "Enter");
  await expect(positions.getByRole("grid")).toBeFocused();
  await expect(cursor).toHaveAttribute("data-id", "PEPE");

  await page.emulateMedia({ reducedMotion: "no-preference" });
  const bounces = await page.evaluateHandle(() => {
    const seen: unknown[] = [];
    new MutationObserver(() =>
      requestAnimationFrame(() => {
        const playing = document.querySelector('[data-id="PEPE"]')?.getAnimations({ subtree: true }) ?? [];
        seen.push(...playing.map(({ effect }) => effect?.getTiming().duration));
      }),
    ).observe(document.body, { subtree: true, characterData: true });
    return seen;
  });
  send({ type: "positions", data: [madePosition("PEPE", 3), ...rest] });
  await expect.poll(() => bounces.jsonValue()).toContain(500);
});

test("a chip chooses the share, the button sells it, and both cards agree", async ({ terminal: page, mintwire }) => {
  const mint = await cursorOnNewCoin(page, mintwire);
  await press(page, "b", "g", "p", "c");
  const [positions, sidebar] = [pane(page, "Positions"), page.getByRole("complementary", { name: "Your Portfolio" })];
  await sidebar.getByRole("button", { name: "Portfolio 1" }).click();
  await expect(sidebar.getByRole("link", { name: "PEPE" })).toHaveAttribute("href", `https://pump.fun/coin/${mint}`);
  await expect(positions.getByRole("link", { name: "PEPE on Solscan" })).toHaveAttribute(
    "href",
    `https://solscan.io/token/${mint}`,
  );

  await positions.getByRole("button", { name: "70%", exact: true }).click();
  await expect(positions).toContainText(/Sold\s*0\.0000 SOL/);
  await positions.getByRole("button", { name: "Sell 70%" }).dblclick();
  await expect(positions).toContainText(/Sold\s*0\.068\d SOL/);
  await expect(async () => {
    const figures = /\$[\d.]+−[\d.]+%/.exec((await sidebar.getByRole("listitem").textContent()) ?? "")?.[0];
    expect(await positions.textContent()).toContain(figures ?? "no figures");
  }).toPass();

  await expect(sidebar.getByRole("button", { name: "Sell", exact: true })).toBeHidden();
  await sidebar.getByRole("listitem").hover();
  await expect(sidebar.getByRole("group").getByRole("button")).toHaveText(["30%", "50%", "100%", "Sell"]);
  await sidebar.getByRole("button", { name: "Sell", exact: true }).click();
  await expect(sidebar).toContainText("No open positions found.");
  await expect(pane(page, "Orders").getByRole("row").filter({ hasText: "PEPE" })).toHaveCount(3);
  await press(page, "g", "w");
  await expect(pane(page, "Wallets").getByText(/^Last used: /)).toHaveCount(1);
});
