import fc from "fast-check";
import { expect, test } from "vitest";
import { tokensToSell } from "../../server/orders/sizing";
import { applyFill, balanceOf, emptyBook, NO_COSTS } from "../../server/positions/ledger";
import { toPosition } from "../../server/positions/position-view";

const SOL = 1_000_000_000n;
const fill = (kind: string, tokens: bigint, swap = 0n, more = {}) => ({
  ...NO_COSTS,
  kind,
  tokens,
  swap,
  signature: null,
  slot: 1,
  at: "",
  ...more,
});
const replay = (...fills: object[]) =>
  fills.reduce(
    (book: ReturnType<typeof emptyBook>, next) => applyFill(book, next as never),
    emptyBook("wallet", "mint"),
  );

test("a balance above 2^53 sells 30% and then the rest, to the unit", () => {
  let book = replay(fill("buy", 9_007_199_254_740_993n, SOL));
  const sold = [3_000n, 10_000n].map((share) => {
    const tokens = tokensToSell({ share } as never, book.position!, 0n as never, null as never, 0n as never);
    book = applyFill(book, fill("sell", tokens, 1n) as never);
    return tokens;
  });
  expect(sold).toEqual([2_702_159_776_422_297n, 6_305_039_478_318_696n]);
  expect(book.position).toBeNull();
});

test("profit is net of every fee, and rent is kept apart", () => {
  const bought = fill("buy", 1_000n, 100_000_000n, { networkFee: 2_000_000n, rent: 2_039_280n });
  expect(replay(bought).position).toMatchObject({ cost: 102_000_000n, entryCost: 100_000_000n, rent: 2_039_280n });
  expect(replay(bought, fill("sell", 1_000n, 101_000_000n, { networkFee: 2_000_000n })).realised).toBe(-3_000_000n);
});

test("a sale leaves the average cost as it was", () => {
  const book = replay(fill("buy", 100n, SOL), fill("buy", 100n, 3n * SOL), fill("sell", 100n, (5n * SOL) / 2n));
  const pool = { price: 1, quote: () => ({ amountOut: (3n * SOL) / 2n }) };
  const coin = {
    pool,
    mint: { decimals: 0, supply: 1n, label: null },
    status: "live",
    pricedAt: null,
    launchpad: "pump",
  };
  expect(toPosition(book, book.position!, { coin, image: null, solUsd: 100 } as never)).toMatchObject({
    realisedLamports: "500000000",
    unrealisedLamports: "-500000000",
    costLamports: "2000000000",
    balanceRaw: "100",
    PnLData: { total: 0, percentageChange: 0, invested: 400, sold: 250, remaining: 150 },
  });
});

test("what tokens of unknown cost fetch is no profit", () => {
  const book = replay(fill("buy", 100n, SOL), fill("received", 300n), fill("sell", 400n, 8n * SOL));
  expect(book.realised).toBe(SOL);
});

test("a position ends at zero, and the next buy opens another", () => {
  const first = replay(fill("buy", 5n, SOL));
  const second = replay(fill("buy", 5n, SOL), fill("sell", 5n, 2n * SOL), fill("buy", 5n, SOL));
  expect(second.position).toMatchObject({ realised: 0n, invested: SOL });
  expect(second.position!.id).not.toBe(first.position!.id);
});

test("once everything is sold, realised profit is exactly money out less money in", () => {
  const step = fc.record({
    buys: fc.boolean(),
    size: fc.bigInt(1n, 10n ** 18n),
    swap: fc.bigInt(0n, 10n ** 12n),
    networkFee: fc.bigInt(0n, 10n ** 7n),
  });
  const property = fc.property(fc.array(step, { minLength: 1 }), (steps) => {
    let [book, cash] = [replay(), 0n];
    for (const { buys, size, swap, networkFee } of steps) {
      const held = balanceOf(book.position);
      const buying = buys || held === 0n;
      book = applyFill(
        book,
        fill(buying ? "buy" : "sell", buying ? size : (size % held) + 1n, swap, { networkFee }) as never,
      );
      cash += (buying ? -swap : swap) - networkFee;
    }
    expect(applyFill(book, fill("sell", balanceOf(book.position)) as never).realised).toBe(cash);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
