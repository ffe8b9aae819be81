import { expect, test } from "vitest";
import { wallets$ } from "../../src/state/account";
import {
  arrangePositions,
  type PositionView,
  totalPnl,
  totalPnlOf,
  totalValueOf,
} from "../../src/state/trading/position-figures";
import { countedIn } from "../../src/state/trading/positions";
import { madePosition } from "../support/made-position";

const big = madePosition("bonk", 5);
const positions = [
  madePosition("ZED", null),
  madePosition("PEPE", 2),
  madePosition("Ant", 0.5),
  { ...big, PnLData: { ...big.PnLData, percentageChange: 10 } },
];
const listed = (view: Partial<PositionView>) =>
  arrangePositions(positions, { search: "", sort: "value", reversed: false, ...view })
    .map(({ symbol }) => symbol)
    .join(" ");

test("each sort is reversible, and an unknown figure stays last", () => {
  expect([listed({}), listed({ reversed: true })]).toEqual(["bonk PEPE Ant ZED", "Ant PEPE bonk ZED"]);
  expect([listed({ sort: "pnl" }), listed({ sort: "pnl", reversed: true })]).toEqual([
    "PEPE bonk Ant ZED",
    "Ant bonk PEPE ZED",
  ]);
  expect([listed({ sort: "symbol" }), listed({ sort: "symbol", reversed: true })]).toEqual([
    "Ant bonk PEPE ZED",
    "ZED PEPE bonk Ant",
  ]);
});

test.each([
  "pepe",
  " $PePe ",
  "ＰＥＰＥ",
  "the pepe c",
  "mintpepe1",
  `https://pump.fun/coin/${positions[1]?.mint}?x=1`,
])("the search %j finds its position", (search) => {
  expect(listed({ search })).toBe("PEPE");
});

test("totals leave out what is unknown, and say how much", () => {
  expect(totalValueOf(positions)).toEqual({ lamports: 7_500_000_000n, usd: 750, missing: 1 });
  expect(totalPnlOf(positions)).toEqual({ lamports: 4_500_000_000n, usd: 450, missing: 1 });
  expect(totalValueOf([])).toEqual({ lamports: 0n, usd: 0, missing: 0 });
  expect(totalValueOf([madePosition("ZED", null)])).toEqual({ lamports: null, usd: null, missing: 1 });
  expect(totalValueOf([big, madePosition("A", 1, { valueUSD: null })])).toMatchObject({
    lamports: 6_000_000_000n,
    usd: null,
  });
});

test("P&L adds realised to unrealised, and a gift has none", () => {
  expect(totalPnl(madePosition("A", 1.5, { realisedLamports: "500000000", unrealisedLamports: "-500000000" }))).toBe(
    0n,
  );
  expect(totalPnl(madePosition("A", 1.5, { investedLamports: "0", unrealisedLamports: "0" }))).toBeNull();
});

test.each([
  [false, 5_000_000_000n],
  [true, 2_000_000_000n],
])("totals count only the active wallet's kind (paper: %s)", (paper, lamports) => {
  wallets$.set([{ id: "active", isActive: true, paper }]);
  const mixed = [madePosition("REAL", 5, { paper: false }), madePosition("PLAY", 2, { paper: true })];
  expect(totalValueOf(countedIn(mixed)).lamports).toBe(lamports);
});
