import { expectAccessible } from "./support/accessibility";
import { expect, pane, press, test } from "./support/fixtures";
import { preview, previewed, typeInPalette } from "./support/palette";

test("a mayhem coin is warned of and its stop explained, and a USDC coin is not said to be free of a fee", async ({
  terminal: page,
  mintwire,
}) => {
  const { mint } = await mintwire.drill("launch", { symbol: "WILD", kind: "mayhem" });
  await typeInPalette(page, `buy 1 ${mint} sl 20`);
  await previewed(page);
  await expect(preview(page)).toContainText("This is a mayhem coin");
  await expectAccessible(page);
  await press(page, "Enter");
  await expect(pane(page, "Positions")).toContainText("WILD");

  await mintwire.drill("drain", { mint });
  await expect(pane(page, "Automations")).toContainText("has no SOL left to pay for a sale");
  await expect(pane(page, "Automations")).toContainText("Exit due");

  const { mint: inUsdc } = await mintwire.drill("launch", { symbol: "BUCK", kind: "usdc" });
  await typeInPalette(page, `buy 1 ${inUsdc}`);
  await previewed(page);
  await expect(preview(page)).toContainText("Venue fee, includedNot itemised");
});
