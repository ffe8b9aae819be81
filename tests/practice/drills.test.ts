import { expect, test } from "vitest";
import { World } from "../../practice/world";
import { callJson } from "../support/api-client";
import { startNet } from "../support/stack";
import { VirtualClock } from "../support/virtual-clock";

test("a move lands on its percentage in one slot, and one that cannot be made changes nothing", async () => {
  const { url, world } = await startNet({ clock: new VirtualClock() });
  const drill = (name: string, body: object) => callJson(`${url}/drill/${name}`, "POST", body);
  const { mint } = (await drill("launch", { launchpad: "pump", symbol: "PEPE" })).body;
  const state = () => world.floor.state(world.floor.coins.get(mint)!);
  expect(state().sold).toBeCloseTo(0.5, 5);

  for (const percent of [-50, 120]) {
    const [{ price }, { slot }] = [state(), world.chain];
    await drill("move", { mint, percent });
    expect([state().price / price, world.chain.slot]).toEqual([expect.closeTo(1 + percent / 100, 5), slot + 1]);
  }
  const before = state();
  for (const percent of [-95, 5_000]) expect((await drill("move", { mint, percent })).status).toBe(409);
  expect(state()).toEqual(before);

  expect([
    (await drill("graduate", { mint })).status,
    state().stage,
    (await drill("graduate", { mint })).status,
  ]).toEqual([200, "pool", 409]);
  expect((await drill("move", { mint: "nonsense", percent: 1 })).body.error).toBe("mint: is not a Solana address");
  expect((await drill("launch", { launchpad: "fourmeme", symbol: "BNB" })).status).toBe(400);
});

test("the seeded market opens with history, and one seed always tells the same story", () => {
  const [first, again, other] = [1, 1, 2].map((seed) => {
    const world = new World({ clock: new VirtualClock(), seed, quiet: false });
    world.start();
    return {
      posts: world.x.posts.map(({ text }) => text),
      coins: [...world.floor.coins.values()].map((coin) => [coin.symbol, world.floor.state(coin).price]),
    };
  });
  expect(first!.posts.length).toBeGreaterThan(8);
  expect(new Set(first!.coins.map(([symbol]) => symbol)).size).toBeLessThan(first!.coins.length);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});
