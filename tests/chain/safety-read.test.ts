import { expect, test } from "vitest";
import { namedAddress } from "../../practice/chain/addresses";
import { startRig } from "../support/rig";

test("10,000 accounts are each read every 15 s, a few calls at a time, while a silent one is read every second", async () => {
  const rig = await startRig();
  const addresses = Array.from({ length: 10_000 }, (_, at) => namedAddress(`watched ${at}`));
  for (const address of addresses) rig.engine.watcher.watch([address], () => {});
  await rig.clock.advance(30_000);
  const silent = addresses[5_000]!;
  rig.node.drops = ({ method }) => method === "accountSubscribe";
  rig.world.chain.fund(silent, 5n);

  const readInEachSecond: string[][] = [];
  for (let second = 0; second < 25; second++) {
    rig.node.calls = [];
    await rig.clock.advance(1_000);
    readInEachSecond.push(rig.node.callsOf("getMultipleAccounts").flatMap(({ params }) => params[0] as string[]));
  }
  const inFifteen = new Set(readInEachSecond.slice(0, 15).flat());
  expect(addresses.filter((address) => !inFifteen.has(address))).toHaveLength(0);
  expect(Math.max(...readInEachSecond.map(({ length }) => length))).toBeLessThan(900);
  const readsOfSilent = readInEachSecond.map((read) => read.includes(silent));
  expect(readsOfSilent.slice(readsOfSilent.indexOf(true)).slice(0, 10)).toEqual(Array(10).fill(true));
});

test("on a node that reads five accounts in a call, a safety read of pools of three makes five calls a second", async () => {
  const rig = await startRig();
  rig.node.practice.set({ provider: "quicknode-trial" });
  const pools = Array.from({ length: 12 }, (_, at) =>
    ["a", "b", "c"].map((part) => namedAddress(`pool ${at} ${part}`)),
  );
  for (const pool of pools) rig.engine.watcher.watch(pool, () => {});
  await rig.clock.advance(30_000);
  expect(rig.engine.rpc.mostAccountsPerCall).toBe(5);

  const readInEachSecond: string[][] = [];
  for (let second = 0; second < 15; second++) {
    rig.node.calls = [];
    await rig.clock.advance(1_000);
    readInEachSecond.push(rig.node.callsOf("getMultipleAccounts").flatMap(({ params }) => params[0] as string[]));
  }
  const poolsIn = (read: string[]) => pools.filter(([first]) => read.includes(first!)).length;
  expect(poolsIn(readInEachSecond.flat())).toBe(12);
  expect(Math.max(...readInEachSecond.map(poolsIn))).toBeLessThanOrEqual(5);
});
