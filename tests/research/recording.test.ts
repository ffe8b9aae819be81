import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Keypair } from "@solana/web3.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { repeat } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import { createLog } from "../../server/base/log";
import { NodeBudget } from "../../server/chain/budget/node-budget";
import { EngineLink } from "../../server/cluster/engine-link";
import { listRecordings, nameOf } from "../../server/research/recordings/recording-file";
import { RecordingStore } from "../../server/research/recordings/recording-store";
import { doJob } from "../../server/research/replay/job";
import { unreachable } from "../support/in-process-node";
import { strictLog } from "../support/strict-log";
import { tempFolder } from "../support/temp-folder";
import { VirtualClock } from "../support/virtual-clock";
import { startResearch } from "./support";

const LINE = "when @ada ca buy 0.2 sl 20 tp 30 max 9";
const HOUR_MS = 3_600_000;
const allText = (folder: string) =>
  listRecordings(folder)
    .map((name) => String(gunzipSync(readFileSync(join(folder, name)))))
    .join("");

test("a deleted post loses its text, even after a restart, and still counts", async () => {
  const { rig, user, folder, call, post, replay } = await startResearch();
  const early = await call([-40], "zebra crossing");
  const warned = await call([50], "scam zebra");
  const { recording, mint } = (await replay(LINE)).trades[0];
  const [caps] = (await user.get(`/research/chart?recording=${recording}&mint=${mint}`)).paths;
  expect(caps.at(-1)[3] / caps[0][3]).toBeCloseTo(0.6, 1);

  await rig.restart();
  const late = await call([5], "zebra stripes");
  post("look at this", { quoted_tweet: late.post });
  await rig.engine.recorder.save();
  const before = await replay(LINE);
  expect(allText(folder)).toContain("zebra");

  rig.engine.posts.remove([early, warned, late].map(({ post }) => post.id_str));
  await rig.clock.advance(2_000);
  await rig.engine.recorder.save();
  const after = await replay(`${LINE} deleted 100`);
  expect(allText(folder)).not.toContain("zebra");
  expect(after.trades).toMatchObject([
    { ...before.trades[0], text: null },
    { mint: late.mint, text: null, ending: "post_deleted" },
  ]);
  expect(after.skipped.map(({ reason }) => reason)).toEqual([
    "The coin is named in a quoted post, and not in the author's own text.",
    "The post may have warned against the coin.",
  ]);
  expect((await replay('when @ada "zebra" ca buy 1')).skipped[0].reason).toMatch(/^The post was deleted, so/);
});

test("recording a coin whose launch was heard does not search for that launch", async () => {
  const { rig, post, launch } = await startResearch();
  const mint = await launch();
  post(`ape ${mint}`);
  await rig.clock.advance(3_000);
  const searched = rig.node.callsOf("getSignaturesForAddress").map(({ params }) => params[0]);
  expect(searched).toContain(rig.holdingOf(mint, rig.world.floor.coins.get(mint)!.creator));
  expect(searched).not.toContain(rig.engine.sidePrices.peek(mint)!.site!.launchMarker);
});

test("a creator's sale is recorded, and the journal's own entries can be compared", async () => {
  const { rig, user, paper, post, launch, replay, compare } = await startResearch();
  await user
    .call("POST", "/automations/strategies", { name: "Dev", creator_sell_percentage: 100 })
    .then(({ body }) => user.call("PUT", `/wallets/${paper.id}/strategy`, { strategyId: body.id }));
  const mint = await launch();
  const { id_str: postId } = post(`ape ${mint}`);
  await rig.clock.advance(1_000);
  await paper.buy(mint, undefined, { postId });
  await rig.clock.advance(1_000);
  rig.world.drills.trade({ mint, side: "sell", trader: rig.world.floor.coins.get(mint)!.creator });
  await rig.clock.advance(4_000);

  const [trip] = await user.get("/journal");
  const { trades } = await replay("when @ada ca buy 0.1");
  expect(trades).toMatchObject([{ ending: "creator", realisedLamports: trip.realisedLamports }]);
  expect(await compare({ journal: "paper" })).toMatchObject({ entries: 1, leftOut: 0, best: null });
  expect(await compare({ journal: "real" })).toMatchObject({ entries: 0 });
  expect(await user.get("/research/authors")).toMatchObject({
    simulated: true,
    authors: [{ entry: "x:ada#1", posts: 1, traded: 1, score: null }],
  });
});

test("a line that cannot be replayed is refused with its word, and a replay can be cancelled", async () => {
  let hold = false;
  const { user, post, replay } = await startResearch({
    async runJob(job, onProgress, signal) {
      onProgress(0.4);
      if (hold) await new Promise((_, reject) => signal.addEventListener("abort", reject));
      return JSON.stringify(doJob(job, onProgress));
    },
  });
  await expect(replay("when launch buy 1")).rejects.toThrow('"launch": Only a rule on authors\' posts can be replayed');
  await expect(replay("when @nobody ca buy 1")).rejects.toThrow('"@nobody": No such author is watched or recorded.');
  expect((await user.call("GET", "/research/chart?recording=../x&mint=x")).status).toBe(400);

  post("gm");
  hold = true;
  const replaying = replay(LINE).catch((error) => error.message);
  await expect.poll(async () => (await user.get("/research")).progress).toBe(0.4);
  await user.call("DELETE", "/research/replay");
  expect(await replaying).toBe("The replay was cancelled.");
  expect((await user.get("/research")).progress).toBeNull();
});

test("a coin in USDC is skipped with that reason, and a stranger's post is not recorded", async () => {
  const { rig, launch, post, replay } = await startResearch();
  const mint = await launch({ kind: "usdc" });
  post(`ape ${mint}`);
  post(`ape ${mint}`, {}, { network: "bluesky", screen_name: "stranger.example", id_str: "did:plc:stranger" });
  await rig.clock.advance(4_000);
  const { recordings, skipped } = await replay(LINE);
  expect(recordings).toBe(1);
  expect(skipped[0].reason).toMatch(/^The coin is quoted in another asset than SOL/);
});

test("a burst of posts takes little of the node and of the thread", async () => {
  const { rig, post } = await startResearch();
  const lookUp = vi.spyOn(rig.engine.coinResolver, "coinAt");
  post(Array.from({ length: 10 }, () => Keypair.generate().publicKey).join(" "));
  await rig.clock.advance(3_000);
  expect(lookUp.mock.calls.length).toBeLessThanOrEqual(20);

  for (let count = 0; count < 300; count++) post(`gm ${count}`);
  const look = vi.spyOn(rig.engine.rules.matcher.candidates, "all");
  await rig.clock.advance(100);
  expect(look).toHaveBeenCalledTimes(100);
});

test("scores of a trade that has since changed are given up", async () => {
  const signals = [];
  const { rig, user, post } = await startResearch({
    async runJob(job, onProgress, signal) {
      if (signals.push(signal) === 1) await new Promise((_, reject) => signal.addEventListener("abort", reject));
      return JSON.stringify(doJob(job, onProgress));
    },
  });
  post("gm");
  const outdated = user.call("GET", "/research/authors");
  await expect.poll(() => signals).toHaveLength(1);
  await rig.engine.settings.change(user.id, { tradingPreferences: { slippagePercentage: 7 } });
  expect((await user.get("/research/authors")).description).toContain("7% slippage");
  expect((await outdated).status).toBe(409);
});

test("a scaled-out server waits out a long replay, and never calls it an uncertain order", async () => {
  const clock = new VirtualClock();
  const listeners = [];
  const bus = {
    up: true,
    changed: new Signal(),
    publish() {},
    subscribe: (_, hear) => (listeners.push(hear), () => {}),
  };
  const link = new EngineLink(bus, clock, createLog("silent"));
  link.start();
  const beat = () => listeners[0]({ kind: "active", engine: "one", epoch: 1, at: 0, telegram: null });
  beat();
  const stopBeating = repeat(clock, 100, beat);
  const ask = () => link.ask({ kind: "http", request: { method: "POST", url: "/api/research/replay" } });
  const answered = ask();
  const lost = ask().catch((error) => error.code);
  await clock.advance(100_000);
  listeners[1]([{ kind: "reply", id: 1, reply: { status: 200 } }]);
  expect(await answered).toEqual({ status: 200 });
  stopBeating();
  await clock.advance(10_000);
  expect(await lost).toBe("service.unavailable");
});

test("while the disk is far behind, recording pauses and keeps no more posts waiting in memory", async () => {
  const { rig, folder, post } = await startResearch();
  const { recorder, recordingStore } = rig.engine;
  for (let count = 0; count < 10_100; count++) void recordingStore.prune();
  post("too soon");
  expect(recorder.paused).toMatch(/cannot keep up/);

  await recorder.save();
  post("caught up");
  await recorder.save();
  expect(allText(folder)).toContain("caught up");
  expect(allText(folder)).not.toContain("too soon");
});

test("when the node goes quiet, that is recorded as a gap", async () => {
  const { rig, call, replay } = await startResearch();
  await call([5]);
  const { intercept, drops } = rig.node;
  Object.assign(rig.node, { drops: () => true, intercept: () => Promise.reject(unreachable()) });
  await rig.clock.advance(6_000);
  Object.assign(rig.node, { intercept, drops });
  await rig.clock.advance(5_000);
  expect((await replay(LINE)).trades).toMatchObject([{ metGap: true, ending: "open" }]);
});

test("recording gives way to the node budget, says so, and costs nothing meanwhile", async () => {
  const { rig, user, call, replay } = await startResearch();
  await call([5]);
  rig.engine.nodeBudget.noteSocketBytes(((0.72 * 10e6) / 32 / 20) * 1e6);
  await rig.clock.advance(2_000);
  const { mint } = await call([50]);
  expect(rig.engine.nodeBudget.status().givenUp).toEqual([]);
  expect(rig.engine.sidePrices.peek(mint)).toBeUndefined();
  expect((await user.get("/research")).paused).toMatch(/node budget/);
  expect(await replay(LINE)).toMatchObject({ recordings: 1, trades: [{ ending: "open" }] });
});

test("a replay says for how long recording was off, whether paused or down", async () => {
  const { rig, post, replay } = await startResearch();
  const unrecordedMinutes = async () => {
    post("gm");
    await rig.engine.recorder.save();
    return (await replay(LINE)).unrecordedMs / 60_000;
  };
  post("gm");
  await rig.clock.advance(61_000);
  expect(await unrecordedMinutes()).toBe(0);

  const paused = vi.spyOn(rig.engine.recorder, "paused", "get").mockReturnValue("Paused.");
  await rig.clock.advance(60_000);
  paused.mockRestore();
  await rig.clock.advance(30_000);
  expect(await unrecordedMinutes()).toBeCloseTo(1.5);

  await rig.restart(async () => rig.clock.jump(10 * 60_000));
  await rig.clock.advance(1_000);
  expect(await unrecordedMinutes()).toBeCloseTo(11.5, 0);
});

test("there is no surplus for recording once the allowance has gone a day without filling up", () => {
  const clock = new VirtualClock();
  const budgetAfter = (hours: number) => {
    const hourly = 10e6 / 32 / 24;
    const used = Array.from({ length: hours }, (_, at) => ({
      startMs: clock.now() - (hours - at) * HOUR_MS,
      credits: at ? hourly : 6 * hourly,
      ranMs: HOUR_MS,
    }));
    return new NodeBudget(10e6, { since: () => used }, clock, strictLog());
  };
  expect([20, 30].map((hours) => budgetAfter(hours).hasSurplus)).toEqual([true, false]);
});

test("a folder that cannot be written to stops no trade", async () => {
  const { rig, folder, paper, call } = await startResearch({ log: createLog("silent") });
  await rig.engine.recorder.save();
  rmSync(folder, { recursive: true });
  writeFileSync(folder, "");
  const { mint } = await call([5]);
  await rig.engine.recorder.save();
  expect(await paper.buy(mint)).toMatchObject({ status: "filled" });
});

test("the oldest recordings go when there are too many bytes, or when they are too old", async () => {
  const { path, remove } = tempFolder();
  onTestFinished(remove);
  const clock = new VirtualClock();
  const store = new RecordingStore(path, { mostBytes: 3 * 4_096, daysKept: 2 }, clock, strictLog());
  const names = [40, 30, 20, 10].map((hours) => nameOf({ at: clock.now() - hours * HOUR_MS, id: String(hours) }));
  for (const name of names) await store.append(name, "{}\n", true);
  await store.append(names[0]!, "[]\n", false);
  expect(readdirSync(path).sort()).toEqual(names.slice(1));
  clock.jump(30 * HOUR_MS);
  await store.prune();
  expect([readdirSync(path), store.bytes]).toEqual([names.slice(3), 4_096]);
});
