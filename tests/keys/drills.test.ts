import { expect, test } from "vitest";
import { startStack } from "../support/stack";

test("a rug is the creator's and the holders' own sales, and a refusal names its cause", async () => {
  const { signIn, net } = await startStack();
  const { call } = await signIn("ada");
  const { body } = await call("POST", "/drills/launch", { symbol: " ZAP " });
  const { floor } = net.world;
  const coin = floor.coins.get(body.mint);
  if (!coin) throw new Error("The drill launched nothing");
  const launched = floor.state(coin).price;

  await call("POST", "/drills/run", body);
  expect(floor.state(coin).price / launched).toBeCloseTo(1.5, 3);
  expect(floor.holding(coin, coin.creator)).toBeGreaterThan(0n);
  await call("POST", "/drills/rug", body);
  expect(floor.holding(coin, coin.creator)).toBe(0n);
  expect(floor.state(coin).price).toBeLessThan(launched / 2);

  expect(await call("POST", "/drills/rug", body)).toMatchObject({ status: 409, body: { code: "drill.impossible" } });
  await call("POST", "/drills/graduate", body);
  expect(floor.state(coin).stage).toBe("pool");
  expect((await call("POST", "/drills/graduate", body)).body.error).toBe("This coin has already graduated.");
  expect((await call("POST", "/drills/env", body)).status).toBe(400);
});

test("a live server has no drills", async () => {
  const { signIn, net } = await startStack({ mode: "live" });
  const { call } = await signIn("ada");
  expect((await call("POST", "/drills/launch", { symbol: "ZAP" })).status).toBe(404);
  expect(net.world.floor.coins.size).toBe(0);
});
