import { setTimeout as pause } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { DAY_MS, MINUTE_MS } from "../../server/base/durations";
import { FollowerRecords } from "../../server/posts/followers/records";
import { SmartFollowers } from "../../server/posts/followers/smart-followers";
import { XApi } from "../../server/posts/x/x-api";
import { strictLog } from "../support/strict-log";
import { openTestDatabase } from "../support/test-database";
import { VirtualClock } from "../support/virtual-clock";
import { authors, type Person, startXUsers, TOKEN } from "./x-users-server";

async function setUp(people: Record<string, Person>, options = {}) {
  const [clock, log] = [new VirtualClock(), strictLog()];
  const db = await openTestDatabase(clock);
  const x = await startXUsers(people, clock, options);
  let stop = () => {};
  onTestFinished(() => stop());
  async function boot(token: string | null = TOKEN) {
    const api = token === null ? undefined : new XApi({ url: x.url, bearerToken: token }, clock);
    const started = new SmartFollowers(await FollowerRecords.load(db), api, clock, log);
    stop = started.start();
    return started;
  }
  const rig = {
    clock,
    db,
    x,
    index: await boot(),
    report: () => rig.index.report(),
    names: (author: string) => rig.index.of(author)?.map(({ username }) => username) ?? null,
    /** Lets real sockets answer, with no virtual time passing. */
    async until(done: () => unknown) {
      for (let tries = 0; !done(); tries++) {
        if (tries > 10_000) throw new Error(`Stuck at ${JSON.stringify(rig.report().crawl)}`);
        await clock.advance(0);
        await pause(1);
      }
    },
    /** Until the crawl has ended, has paused or must wait. */
    async settle() {
      await rig.until(() => {
        const { state, waitUntil } = rig.report().crawl!;
        return state !== "running" || Date.parse(waitUntil ?? "") > clock.now();
      });
      return rig.report().crawl!;
    },
    confirm(limitCents?: number) {
      const { id, suggestedLimitCents } = rig.report().quote!;
      return rig.index.confirm({ quoteId: id, limitCents: limitCents ?? suggestedLimitCents });
    },
    crawl: (limitCents?: number) => rig.confirm(limitCents).then(rig.settle),
    async lookUpAll() {
      await rig.index.add(Object.keys(people));
      await rig.crawl();
    },
    async waitOut() {
      const waitMs = Date.parse(rig.report().crawl!.waitUntil!) - clock.now();
      await clock.advance(waitMs);
      await rig.settle();
      return waitMs;
    },
    async restart(downMs = 0, token?: string | null) {
      stop();
      await clock.advance(downMs);
      rig.index = await boot(token);
    },
  };
  return rig;
}

test("nothing is asked of X until its stated price is confirmed, and the price is what X then charges", async () => {
  const rig = await setUp({
    Ada: { follows: authors(2_300), followers: 5 },
    bo: { follows: ["7", "9000"], followers: 80 },
  });
  expect(await rig.index.add(["ada", "BO", "ADA"])).toEqual({ added: 2, already: 0 });
  expect(await rig.index.add(["Bo"])).toEqual({ added: 0, already: 1 });
  await rig.clock.advance(DAY_MS);
  expect(rig.x.calls).toEqual([]);
  expect(rig.report()).toMatchObject({ index: "none", quote: { step: "profiles", costCents: 2 } });

  await rig.crawl();
  await rig.clock.advance(DAY_MS);
  expect(rig.x.billedCents()).toBe(2);
  expect(rig.report().quote).toMatchObject({ step: "lists", accounts: 2, costCents: 2_302 });
  expect(rig.index.of("7")).toBeNull();

  expect(await rig.crawl()).toMatchObject({ state: "finished", entriesRead: 2_302, spentCents: 2_302 });
  expect(rig.x.billedCents()).toBe(2_304);
  expect(rig.report()).toMatchObject({ index: "complete", authors: 2_301, quote: null });
  await rig.restart();
  expect(["7", "2300", "9000", "2301"].map(rig.names)).toEqual([["bo", "Ada"], ["Ada"], ["bo"], []]);
  expect(rig.index.of("9000")![0]).toMatchObject({ name: "bo name", followers: 80, description: "Cats & coins" });
});

test("a confirmation counts once, and only for the work that was priced", async () => {
  const rig = await setUp({ ada: { follows: authors(50) }, bo: { follows: [] } });
  await rig.index.add(["ada"]);
  const stale = { quoteId: rig.report().quote!.id, limitCents: 1 };
  await rig.index.add(["bo"]);
  await expect(rig.index.confirm(stale)).rejects.toThrow("changed since it was priced");
  await rig.crawl();

  const confirmation = { quoteId: rig.report().quote!.id, limitCents: 10 };
  await rig.index.confirm(confirmation);
  await expect(rig.index.confirm(confirmation)).rejects.toThrow("under way");
  await rig.settle();
  await expect(rig.index.confirm(confirmation)).rejects.toThrow("changed since it was priced");
  expect(rig.x.billedCents()).toBe(12);
});

test("a list that has outgrown its price stops at the limit, claims no zero, and goes on from there", async () => {
  const rig = await setUp({ ada: { follows: authors(1_500), counted: 1_200 } });
  await rig.lookUpAll();
  expect(await rig.crawl()).toMatchObject({ state: "stopped", spentCents: 1_224, limitCents: 1_224 });
  expect(rig.report().index).toBe("partial");
  expect(["1224", "1225"].map(rig.names)).toEqual([["ada"], null]);

  await rig.clock.advance(DAY_MS);
  expect(await rig.crawl(5_000)).toMatchObject({ state: "finished", spentCents: 276 });
  expect(rig.x.billedCents()).toBe(1_501);
  expect(["1500", "1501"].map(rig.names)).toEqual([["ada"], []]);
});

test("accounts whose lists X will not give say why, cost no more, and do not hold the index back", async () => {
  const crowd = Object.fromEntries(authors(120).map((number) => [`quiet${number}`, { follows: [] }]));
  const people: Record<string, Person> = {
    ada: { follows: ["1"] },
    banned: { follows: ["2"], hidden: "suspended" },
    later: { follows: ["2"] },
    locked: { follows: ["2"], hidden: "protected" },
    ...crowd,
  };
  const rig = await setUp(people);
  await rig.index.add(["nobody", "far_too_long_for_x_to_take"]);
  await rig.lookUpAll();
  expect(rig.report().crawl).toMatchObject({ state: "finished", spentCents: 123 });
  people.later!.hidden = "protected";
  await rig.crawl();
  const unreadable = rig.report().accounts.filter(({ state }) => state === "unreadable");
  expect(unreadable.map(({ handle, reason }) => `${handle}: ${reason}`)).toEqual([
    "banned: X has suspended it.",
    "far_too_long_for_x_to_take: X has no handle this long.",
    "later: Its list is protected.",
    "locked: Its list is protected.",
    "nobody: X has no account with this handle.",
  ]);
  expect(["1", "2"].map(rig.names)).toEqual([["ada"], []]);
  expect(rig.x.billedCents()).toBe(124);
});

test("with only unreadable accounts there is no index", async () => {
  const rig = await setUp({ locked: { follows: ["1"], hidden: "protected" } });
  await rig.lookUpAll();
  expect([rig.report().index, rig.index.of("1")]).toEqual(["none", null]);
});

test("it waits for the rate limit's window without running into it, across a restart too", async () => {
  const rig = await setUp({ ada: { follows: authors(4_500) } }, { callsPerWindow: 2 });
  await rig.lookUpAll();
  expect(await rig.crawl()).toMatchObject({
    state: "running",
    entriesRead: 2_000,
    reason: "X's rate limit is reached.",
  });
  await rig.restart(MINUTE_MS);
  expect([await rig.waitOut(), await rig.waitOut()]).toEqual([14 * MINUTE_MS, 15 * MINUTE_MS]);
  expect(rig.report().crawl).toMatchObject({ state: "finished", spentCents: 4_500 });
  expect(rig.x.overLimit).toBe(0);
});

test("faults are waited out with a growing pause, and none is taken for the end of a list", async () => {
  const rig = await setUp({ ada: { follows: authors(1_200) } });
  await rig.lookUpAll();
  const endless = { data: [{ id: "5" }], meta: { next_token: "T1000" } };
  rig.x.faults = [
    undefined,
    [503, {}],
    "lose",
    [200, {}],
    [200, { errors: [{ title: "Oops" }] }],
    [200, endless],
    [429, {}],
  ];
  await rig.crawl();
  const waits = [];
  while (rig.report().crawl!.state === "running") {
    expect(rig.index.of("1200")).toBeNull();
    waits.push((await rig.waitOut()) / 1_000);
  }
  expect(waits).toEqual([5, 10, 20, 40, 80, 900 - 155]);
  expect(rig.report().crawl).toMatchObject({ state: "finished", spentCents: 1_200 });
});

test.each([
  [401, { title: "Unauthorized" }, "Check X_BEARER_TOKEN"],
  [402, {}, "no credit left"],
  [403, { detail: "Not in your plan" }, "Not in your plan"],
  [429, { title: "UsageCapExceeded" }, "monthly cap"],
])("a %i that needs the operator pauses the crawl and says why", async (status, body, reason) => {
  const rig = await setUp({ ada: { follows: authors(10) } });
  await rig.lookUpAll();
  rig.x.faults = [[status, body]];
  expect(await rig.crawl()).toMatchObject({ state: "paused", spentCents: 0, reason: expect.stringContaining(reason) });
  await rig.restart(DAY_MS);
  await rig.index.resume();
  expect(await rig.settle()).toMatchObject({ state: "finished", spentCents: 10 });
});

test("a place that X has forgotten is never paid for again without a new confirmation", async () => {
  const rig = await setUp({ ada: { follows: authors(1_200) } });
  await rig.lookUpAll();
  rig.x.faults = [undefined, [400, { title: "Invalid Request" }]];
  expect(await rig.crawl()).toMatchObject({ state: "stopped", spentCents: 1_000 });
  expect(rig.report().quote!.costCents).toBe(1_200);
  expect(await rig.crawl()).toMatchObject({ state: "finished" });
  expect(["1", "1200"].map(rig.names)).toEqual([["ada"], ["ada"]]);
});

async function midPage() {
  const rig = await setUp({ ada: { follows: authors(2_500) } });
  await rig.lookUpAll();
  rig.x.faults = [undefined, "hold"];
  await rig.confirm();
  await rig.until(() => rig.x.release);
  return rig;
}

test("a pause keeps the page that was on its way, lasts through a restart, and resumes at the next page", async () => {
  const rig = await midPage();
  await rig.index.pause();
  rig.x.release!();
  await rig.until(() => rig.report().crawl!.entriesRead === 2_000);
  await rig.restart(DAY_MS);
  await rig.clock.advance(DAY_MS);
  expect(rig.report()).toMatchObject({ quote: null, crawl: { state: "paused", spentCents: 2_000 } });
  await rig.index.resume();
  await rig.settle();
  expect([rig.x.calls.length, rig.x.billedCents(), rig.report().index]).toEqual([4, 2_501, "complete"]);
});

test("a restart in the middle of a page goes on by itself and pays nothing twice", async () => {
  const rig = await midPage();
  await rig.restart(MINUTE_MS);
  expect(await rig.settle()).toMatchObject({ state: "finished", spentCents: 2_500 });
  expect(rig.x.billedCents()).toBe(2_501);
});

test("a page that was lost on an earlier day counts as paid, so the limit still holds", async () => {
  const rig = await midPage();
  await rig.restart(DAY_MS);
  expect(await rig.settle()).toMatchObject({ state: "stopped", spentCents: 2_550, entriesRead: 1_550 });
  expect(rig.x.billedCents()).toBe(2_551);
});

test("a cancelled crawl keeps what was paid for and prices only the rest", async () => {
  const rig = await midPage();
  await rig.index.cancel();
  rig.x.release!();
  await rig.until(() => rig.index.of("2000"));
  expect(rig.report()).toMatchObject({ crawl: { state: "stopped", spentCents: 2_000 }, quote: { costCents: 500 } });
  await expect(rig.index.resume()).rejects.toThrow("No crawl is under way");
});

test("an account removed while its page is on the way leaves nothing behind", async () => {
  const rig = await midPage();
  expect(await rig.index.remove(["ADA", "nobody"])).toEqual({ removed: 1 });
  rig.x.release!();
  expect(await rig.settle()).toMatchObject({ state: "finished", spentCents: 2_000 });
  expect(rig.report().authors).toBe(0);
  await rig.restart();
  expect(rig.report()).toMatchObject({ index: "none", authors: 0, accounts: [] });
});

test("an old list serves until its fresh reading is whole, and a newcomer makes zeros unknown again", async () => {
  const people = { ada: { follows: ["1", "2"] }, bo: { follows: ["4"] } };
  const rig = await setUp(people);
  await rig.index.add(["ada"]);
  await rig.crawl();
  await rig.crawl();
  people.ada.follows = ["2", "3", "5"];
  await rig.index.expire();
  await rig.crawl();
  await rig.crawl(2);
  expect(["1", "2", "3", "4"].map(rig.names)).toEqual([["ada"], ["ada"], ["ada"], []]);
  await rig.crawl();
  expect(["1", "2", "3", "5"].map(rig.names)).toEqual([[], ["ada"], ["ada"], ["ada"]]);
  await rig.index.add(["bo"]);
  await rig.restart();
  expect(["1", "2", "4"].map(rig.names)).toEqual([null, ["ada"], null]);
});

test("with no token the index still answers, and a crawl is refused with the setting's name", async () => {
  const rig = await setUp({ ada: { follows: ["1"] } });
  await rig.lookUpAll();
  await rig.crawl();
  await rig.restart(0, null);
  await rig.index.expire();
  expect(rig.names("1")).toEqual(["ada"]);
  await expect(rig.confirm()).rejects.toThrow("X_BEARER_TOKEN");
});

test("whatever fails and whenever the server restarts, X charges no more than was confirmed", async () => {
  const list = fc.record({ length: fc.nat(2_200), counted: fc.integer({ min: 1, max: 2_200 }) });
  const faults = fc.array(fc.constantFrom<"lose" | [number, object] | undefined>("lose", [503, {}], undefined), {
    maxLength: 6,
  });
  const downtimes = fc.infiniteStream(fc.constantFrom(0, DAY_MS));
  const lists = fc.array(list, { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(lists, fc.integer({ min: 1, max: 5_000 }), faults, downtimes, async (...drawn) => {
    const [sizes, limit, mishaps, downMs] = drawn;
    const people = sizes.map(({ length, counted }, at) => [`p${at}`, { follows: authors(length), counted }] as const);
    const rig = await setUp(Object.fromEntries(people));
    await rig.lookUpAll();
    rig.x.faults = [...mishaps];
    await rig.crawl(limit);
    while (rig.report().crawl!.state === "running") {
      await rig.restart(downMs.next().value);
      await rig.clock.advance(10_000);
      await rig.settle();
    }
    const { spentCents } = rig.report().crawl!;
    expect(rig.x.billedCents() - people.length).toBeLessThanOrEqual(spentCents);
    expect(spentCents).toBeLessThanOrEqual(limit);
    const longest = Math.max(...sizes.map(({ length }) => length));
    if (longest > 0) expect(rig.names(String(longest))).not.toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 15 });
});

test.each(["{", "{}"])("an account whose stored profile is %s is looked up and read again", async (profile) => {
  const rig = await setUp({ ada: { follows: ["7"], followers: 5 }, bo: { follows: ["7"], followers: 80 } });
  await rig.lookUpAll();
  await rig.crawl();
  await rig.db.updateTable("smart_accounts").set({ profile }).where("key", "=", "ada").execute();
  await rig.restart();
  expect(rig.report()).toMatchObject({ index: "partial", quote: { step: "profiles" } });
  await rig.crawl();
  await rig.crawl();
  expect(rig.names("7")).toEqual(["bo", "ada"]);
});
