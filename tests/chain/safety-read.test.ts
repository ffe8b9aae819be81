import { expect, test } from "vitest";
import { namedAddress } from "../../practice/chain/addresses";
import { startRig } from "../support/rig";

test("thousands of accounts are each read every 15 s, a few calls at a time, and a silent change is found", async () => {
  const rig = await startRig();
  const addresses = Array.from({ length: 2_800 }, (_, at) => namedAddress(`watched ${at}`));
  const balances = new Map<string, bigint | undefined>();
  for (const address of addresses)
    rig.engine.watcher.watch([address], ([account]) => balances.set(address, account?.lamports));
  await rig.clock.advance(30_000);

  rig.node.drops = ({ method }) => method === "accountSubscribe";
  for (const address of addresses.filter((_, at) => at % 700 === 0)) rig.world.chain.fund(address, 5n);
  const callsInEachSecond = [];
  for (let second = 0; second < 16; second++) {
    rig.node.calls = [];
    await rig.clock.advance(1_000);
    callsInEachSecond.push(rig.node.callsOf("getMultipleAccounts").length);
  }
  expect([...balances.values()].filter(Boolean)).toHaveLength(4);
  expect(Math.max(...callsInEachSecond)).toBeLessThanOrEqual(6);
});
