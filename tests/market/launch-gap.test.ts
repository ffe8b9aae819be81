import { expect, test } from "vitest";
import { startRig } from "../support/rig";

test("a break in the feed is marked for ten minutes, and the first connection is no break", async () => {
  const rig = await startRig();
  expect(rig.engine.status().marketGapAt).toBeNull();
  rig.node.restart();
  expect(rig.engine.status().marketGapAt).toBe(new Date(rig.clock.now()).toISOString());
  rig.clock.jump(600_000);
  expect(rig.engine.status().marketGapAt).toBeNull();
});
