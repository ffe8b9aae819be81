import { expect, test } from "vitest";
import { MINUTE_MS } from "../../server/base/durations";
import { scriptLaunch } from "../support/market";
import { type Rig, startRig } from "../support/rig";

/** Keeps the list on screen, as a terminal does, and returns its last rows. */
async function watchNew(rig: Rig, forMs: number) {
  for (let waited = 0; waited < forMs; waited += 500) {
    rig.engine.coinLists.list({ list: "new" });
    await rig.clock.advance(500);
  }
  return rig.engine.coinLists.list({ list: "new" });
}

function launch(rig: Rig, launchpad: "pump" | "believe" = "pump") {
  const { mint, endSlot } = scriptLaunch(rig, { launchpad });
  endSlot();
  return mint;
}

const wasRead = (rig: Rig, mint: string) =>
  rig.node.callsOf("getMultipleAccounts").some(({ params }) => (params[0] as string[]).includes(mint));

test("a pump launch is rated without reading its mint, until it is asked about or five minutes old", async () => {
  const rig = await startRig();
  const [left, pointedAt, scripted] = [launch(rig), launch(rig), launch(rig)];
  const elsewhere = launch(rig, "believe");
  const reads = () => [left, pointedAt, scripted, elsewhere].map((mint) => wasRead(rig, mint));
  expect((await watchNew(rig, 3_000)).map(({ riskLevel }) => riskLevel)).not.toContain(null);
  expect(reads()).toEqual([false, false, false, true]);

  rig.engine.coinLists.detail(rig.engine.coins.get(pointedAt)!);
  await rig.clock.finish(rig.engine.coinLists.complete({ mint: scripted }));
  await watchNew(rig, 500);
  expect(reads()).toEqual([false, true, true, true]);

  rig.clock.jump(5 * MINUTE_MS);
  await watchNew(rig, 1_000);
  expect(wasRead(rig, left)).toBe(true);
});

test("a coin that drops off the New list is no longer followed, unless it is shown elsewhere", async () => {
  const rig = await startRig();
  const [dropped, watched, ...rest] = Array.from({ length: 60 }, () => launch(rig));
  const heard = (...mints: string[]) => mints.map((mint) => rig.engine.coins.get(mint)!.heard);
  await watchNew(rig, 500);
  expect(heard(dropped!, watched!)).toEqual([true, true]);

  launch(rig);
  launch(rig);
  for (let second = 0; second < 3; second++) {
    rig.engine.coinLists.list({ mints: [watched!] });
    await watchNew(rig, 1_000);
  }
  expect(heard(dropped!, watched!)).toEqual([false, true]);

  // A look at another list does not lose this one's figures.
  await rig.clock.advance(10_000);
  expect(heard(...rest)).not.toContain(false);
});
