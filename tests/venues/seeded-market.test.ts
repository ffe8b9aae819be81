import bs58 from "bs58";
import { expect, test } from "vitest";
import { inventKind } from "../../practice/market/trading-floor";
import { Random } from "../../practice/random";
import { callRpc } from "../../practice/rpc";
import { World } from "../../practice/world";
import { parseTransaction } from "../../server/chain/encoding/transaction";
import { EventDecoder } from "../../server/venues/decoding";
import { VirtualClock } from "../support/virtual-clock";

test("the seeded market uses every launchpad, pump the most, and leaves nothing of a coin that it clears away", async () => {
  const clock = new VirtualClock();
  const world = new World({ clock, seed: 1, quiet: false });
  const stop = world.start();
  await clock.advance(3_000);
  stop();
  const { floor, chain } = world;
  const coins = [...floor.coins.values()];
  expect(new Set(coins.map(({ launchpad }) => launchpad)).size).toBeGreaterThan(2);
  const random = new Random(1);
  const kinds = Array.from({ length: 1_000 }, () => inventKind(random).launchpad);
  expect(kinds.filter((launchpad) => launchpad === "pump").length).toBeGreaterThan(500);
  expect(new Set(kinds)).toEqual(new Set(["pump", "bonk", "ray", "believe"]));

  const decoder = new EventDecoder();
  for (const { mint, launchpad } of coins) {
    const [signature] = chain.recordsMentioning(mint).at(-1)!.transaction.signatures;
    const result = callRpc(chain, "getTransaction", [
      signature,
      { maxSupportedTransactionVersion: 0, commitment: "confirmed" },
    ]);
    expect(decoder.fromTransaction(parseTransaction(result))).toMatchObject([{ kind: "create", mint, launchpad }]);
  }

  floor.clearAway(coins);
  const mints = coins.map(({ mint }) => Buffer.from(bs58.decode(mint)));
  expect([...chain.accounts].filter(([, { data }]) => mints.some((mint) => data.includes(mint)))).toEqual([]);
});
