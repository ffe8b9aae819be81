import { expect, test, vi } from "vitest";
import { startRig } from "../support/rig";

async function startWithGuest() {
  const rig = await startRig();
  const guest = await rig.engine.users.admit("telegram:5", { username: "guest", photoUrl: null });
  const titles = async (userId: string) => (await rig.engine.inbox.list(userId)).map(({ title }) => title).reverse();
  return { rig, heard: async () => ({ operator: await titles(rig.userId), guest: await titles(guest.id) }) };
}

test("everyone hears once of a silent node and of its return, and nobody of a blip", async () => {
  const { rig, heard } = await startWithGuest();
  for (const silenceMs of [12_000, 180_000]) {
    expect(await heard()).toEqual({ operator: [], guest: [] });
    rig.node.drops = () => true;
    await rig.clock.advance(silenceMs);
    rig.node.drops = () => false;
    await rig.clock.advance(15_000);
  }
  const both = ["The Solana node is down", "The Solana node is back"];
  expect(await heard()).toEqual({ operator: both, guest: both });
});

test("the operator hears of each dead source, and the others when none is left", async () => {
  const { rig, heard } = await startWithGuest();
  const [x, bluesky] = ["X", "Bluesky"].map((title) => ({ title, state: "connected", reason: "No credit." }));
  vi.spyOn(rig.engine.posts, "sources").mockReturnValue([x, bluesky] as never);
  x!.state = "capped";
  await rig.clock.advance(120_000);
  expect(await heard()).toEqual({ operator: ["X is down"], guest: [] });
  bluesky!.state = "down";
  await rig.clock.advance(120_000);
  bluesky!.state = "connected";
  await rig.clock.advance(10_000);
  expect(await heard()).toEqual({
    operator: ["X is down", "Bluesky is down", "Bluesky is back"],
    guest: ["The feed is down", "The feed is back"],
  });
});
