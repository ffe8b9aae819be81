import { expect, test } from "vitest";
import { fittingColumns, gridTemplateOf } from "../../src/ui/lists/columns";

const column = (title: string, width: number, dropOrder?: number) => ({ title, width, dropOrder, cell: () => null });
const columns = [column("Coin", 100), column("Links", 20, 3), column("Volume", 60, 0), column("Cap", 60)];

test.each([
  [284, "Coin Links Volume Cap"],
  [283, "Coin Volume Cap"],
  // Links would fit here, but a column never comes back as the table narrows.
  [255, "Coin Cap"],
  [0, "Coin Cap"],
])("a table %i px wide shows %s", (width, titles) => {
  expect(fittingColumns(columns, width).map(({ title }) => title)).toEqual(titles.split(" "));
});

test("a name may be squeezed, and a figure never is", () => {
  const name = { ...column("Wallet", 150), grows: true };
  const figure = { ...column("Holds", 48), grows: true, alignRight: true };
  expect(gridTemplateOf([name, figure])).toBe("minmax(0px, 150fr) minmax(48px, 48fr)");
});
