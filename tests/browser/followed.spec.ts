import { expectAccessible } from "./support/accessibility";
import { cursorRow, enterPractice, expect, pane, press, test } from "./support/fixtures";
import { typeInPalette } from "./support/palette";

test("wallets are followed from a file and a holder's row, and their trades are named, counted, told of and mirrored", async ({
  page,
  mintwire: { url, drill },
}) => {
  await enterPractice(page, url);
  const { mint, creator } = await drill("launch", { symbol: "PEPE" });
  const { trader } = await drill("trade", { mint, side: "buy" });
  const row = pane(page, "Tokens").locator(`[data-id="${mint}"]`);
  const heading = pane(page, "Tokens").getByRole("columnheader", { name: "Followed" });
  await expect(row).toBeVisible();
  await expect(heading).toBeHidden();

  await typeInPalette(page, "Follow wallets from");
  await press(page, "Enter");
  const dialog = page.getByRole("dialog");
  const buffer = Buffer.from(JSON.stringify([{ trackedWalletAddress: trader, name: "Big Whale" }, { name: "Lost" }]));
  await dialog.locator("input[type=file]").setInputFiles({ name: "wallets.json", mimeType: "text/plain", buffer });
  await expect(dialog.getByRole("status")).toHaveText("1 to add 0 already there 1 skipped");
  await dialog.getByRole("button", { name: "Add 1 wallet" }).click();
  await dialog.getByRole("checkbox", { name: "Alerts for Big Whale" }).click();
  await expect(dialog.getByRole("checkbox")).toBeChecked();
  await expectAccessible(page);
  await press(page, "Escape", "g", "t", "Home");
  await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", mint);

  await drill("trade", { mint, side: "buy", trader });
  await expect(page.locator("[data-sonner-toaster]")).toContainText("Big Whale bought PEPE");
  await expect(row.getByRole("img", { name: "Bought by Big Whale" })).toHaveText("↑1");
  await expect(pane(page, "Chart").getByRole("img", { name: /Big Whale bought/ })).toBeVisible();
  await expect(pane(page, "Chart").getByRole("list", { name: "Recent trades" })).toContainText("Big Whale");

  await press(page, "g", "d");
  const holder = pane(page, "Developer").locator(`[data-id="${creator}"]`);
  await holder.click();
  await press(page, "f");
  await dialog.getByLabel("Name").fill("The dev");
  await press(page, "Enter");
  await expect(holder).toContainText("The dev");

  await typeInPalette(page, 'when wallet "Big Whale" buy 0.1 mirror');
  await expect(dialog).toContainText("it is cut off");
  await press(page, "Enter");
  await dialog.getByRole("button", { name: /^Arm.*up to/ }).click();
  await expect(pane(page, "Automations")).toContainText("0 of 1 bought");
  await drill("trade", { mint, side: "buy", trader });
  await expect(pane(page, "Automations")).toContainText(/1 of 1 bought · 1 mirrored/);
  await press(page, "g", "a");
  await pane(page, "Automations").getByText("1 mirrored").click();
  await pane(page, "Automations").getByRole("button", { name: "End", exact: true }).click();
  await dialog.getByRole("button", { name: "End the rule" }).click();
  await expect(pane(page, "Automations")).not.toContainText("mirrored");
});
