import { expect, onTestFinished, test } from "vitest";
import { buildApp } from "../../server/api/app";
import { followedAmong } from "../../server/market/lists/followed-coins";
import { scriptLaunch } from "../support/market";
import { startRig } from "../support/rig";

test("one socket watches three lists, follows 60 coins with those on screen first, and can go back to one", async () => {
  const rig = await startRig();
  const graduated = rig.launch();
  rig.world.drills.graduate({ mint: graduated });
  const mints = Array.from({ length: 60 }, (_, at) => {
    const launch = scriptLaunch(rig, { symbol: `C${at}` });
    launch.endSlot();
    return launch.mint;
  });
  await rig.clock.advance(1_000);
  const app = await buildApp(rig.engine, { ownNames: [] });
  onTestFinished(() => app.close());
  let messages = [];
  const socket = app.attachSocket(
    { userId: rig.userId },
    { send: (text) => messages.push(JSON.parse(text)), close() {} },
  );
  const send = (method: string, data: object) => socket.receive(JSON.stringify({ method, data }));
  const lists = () =>
    Object.fromEntries(
      messages.filter(({ type }) => type === "token_refresh").map(({ query, data }) => [query.list, data]),
    );
  const unread = () => lists().new.flatMap(({ mint, holders }) => (holders === null ? mint : []));

  send("coins_on_screen", { mints: [mints[0]] });
  send("subscribe_lists", { queries: [{ list: "new" }, { list: "graduating" }, { list: "graduated" }] });
  // A coin that has lost its place is followed for 15 s more.
  await rig.clock.advance(17_000);
  expect(lists()).toMatchObject({ new: { length: 60 }, graduating: [], graduated: [{ mint: graduated }] });
  expect(rig.engine.coins.all().filter(({ heard }) => heard)).toHaveLength(60);
  expect(unread()).toEqual([mints[1]]);

  messages = [];
  send("subscribe", { list: "graduating" });
  rig.launch();
  await rig.clock.advance(1_000);
  expect(Object.keys(lists())).toEqual(["graduating"]);
});

test("a screen full of coins leaves places for launches and for coins that wait to pass a filter", () => {
  const named = (name: string) => Array.from({ length: 60 }, (_, at) => `${name}${at}`);
  const rankings = ["a", "b", "c"].map((name) => ({ coins: named(name), contenders: named(`waiting ${name}`) }));
  const followed = followedAmong(rankings, ["unlisted", ...named("b").reverse()]);
  expect(followed).toHaveLength(60);
  expect(followed).toEqual(expect.arrayContaining(["a0", "c0", "waiting a5", "waiting c5", "b59", "b30"]));
  expect(followed).not.toContain("unlisted");
});
