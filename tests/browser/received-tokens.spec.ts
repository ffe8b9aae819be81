import { enterPractice } from "../support/api-client";
import { expectAccessible } from "./support/accessibility";
import { cursorRow, expect, pane, press, restartServer, test } from "./support/fixtures";

test("many received tokens are folded away, open with a key, and one is priced and sold", async ({
  page,
  mintwire,
  host,
  dataDir,
}) => {
  const api = await enterPractice(mintwire.url);
  const socket = await api.socket();
  const buy = async (symbol: string) => {
    const { mint } = await mintwire.drill("launch", { launchpad: "pump", symbol });
    expect(await socket.trade({ side: "buy", tokenAddress: mint })).toMatchObject({ status: "filled" });
  };
  for (const symbol of ["AA", "BB", "CC", "DD", "EE", "FF", "GG"]) await buy(symbol);
  // A restored wallet's tokens have no known cost, like an airdrop's. After a restart none of them has a price.
  const [{ id }] = await api.get("/wallets");
  await api.call("DELETE", `/wallets/${id}?force=true`);
  await buy("PEPE");
  await api.call("POST", `/wallets/${id}/restore`);
  await expect.poll(() => api.get("/positions")).toHaveLength(8);
  await restartServer(host, dataDir);

  await page.goto(`${mintwire.url}/login`);
  await page.getByRole("button", { name: "Enter practice" }).click();
  const positions = pane(page, "Positions");
  await expect(positions).toContainText("7 received tokens · not priced");
  await press(page, "g", "p", "c");
  await expect(positions.getByRole("row")).toHaveText([/PEPE/]);
  await press(page, "z", "u");
  await expect(positions.getByRole("row").filter({ hasText: "Not priced" })).toHaveCount(7);
  await expectAccessible(page);

  await press(page, "End");
  await expect(cursorRow(page, "Positions")).toContainText(/Unknown cost\$\d.*Invested–/);
  await expect(positions).toContainText("6 received tokens");
  await press(page, "s", "s");
  await expect(positions.getByRole("row")).toHaveCount(7);
  await press(page, "u");
  await expect(positions.getByRole("row")).toHaveText([/PEPE/]);
});
