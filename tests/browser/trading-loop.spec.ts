import { commandTest as test, cursorOnNewCoin, cursorRow, expect, pane, press } from "./support/fixtures";

test("by keyboard alone: a post, its coin, a buy, moving P&L, half sold, then all", async ({
  terminal: page,
  mintwire,
}) => {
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
