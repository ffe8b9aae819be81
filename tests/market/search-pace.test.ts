import { expect, test } from "vitest";
import { outsider } from "../support/outsider";
import { startRig } from "../support/rig";

test("a pool that is minutes late is looked for less often, and still found", async () => {
  const rig = await startRig();
  const [mint, outside] = [rig.launch(), outsider(rig)];
  await rig.buy(mint);
  outside.completeCurve(mint);
  let searches = 0;
  rig.engine.prices.changed.listen(() => searches++);
  async function searchesInAMinute() {
    searches = 0;
    await rig.clock.advance(60_000);
    return searches;
  }
  const atFirst = await searchesInAMinute();
  await rig.clock.advance(90_000);
  expect(await searchesInAMinute()).toBeLessThan(atFirst / 3);
  outside.migrate(mint);
  await rig.clock.advance(9_000);
  expect(rig.positions()).toMatchObject([{ priceStatus: "live" }]);
});
