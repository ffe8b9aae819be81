import { expectAccessible } from "./support/accessibility";
import { expect, pane, press, test } from "./support/fixtures";
import { preview, previewed, typeInPalette } from "./support/palette";

test("a mayhem coin is warned of before the buy, and its stop says why it has not sold everything", async ({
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
});

test("a coin quoted in USDC is not said to be free of a venue fee", async ({ terminal: page, mintwire }) => {
  const { mint } = await mintwire.drill("launch", { symbol: "BUCK", kind: "usdc" });
  await typeInPalette(page, `buy 1 ${mint}`);
  await previewed(page);
  await expect(preview(page)).toContainText("Venue fee, includedNot itemised");
});
