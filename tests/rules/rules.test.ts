import { expect, test, vi } from "vitest";
import { crowd } from "../../practice/market/crowd";
import { CAPS } from "../access/support/access";
import { addPaperWallet } from "../paper/support";
import { leaveAllowance, scriptLaunch } from "../support/market";
import { SOL } from "../support/rig";
import { startRules } from "./support";

const PATH = "/automations/rules";

test("a rule buys with its exits across a restart, never the same coin twice, and ends at its max", async () => {
  const { rig, user, arm, post, launch, restart, notices } = await startRules();
  const rule = await arm("when @ada ca buy 0.5 sl 25 max 2 for 8h");
  expect(rule.armed.description).toBe(
    "When @ada posts a coin's address in their own text, buy 0.5 SOL of that coin. Slippage is 20%. Exits: stop loss at −25%. It buys at most 2 coins, within 8h.",
  );
  const before = rig.lamportsOnChain();
  const [first, second] = [await launch(), await launch()];
  const { id_str } = post(`CA: ${first}`);
  await rig.clock.advance(1_000);
  await restart();
  post(`Again ${first}`);
  await rig.clock.advance(1_000);
  post(second);
  expect(await rule.matches()).toMatchObject([
    { mint: first, postId: id_str, outcome: "bought", reason: "@ada posted its address." },
    { mint: first, outcome: "skipped", reason: expect.stringContaining("already") },
    { mint: second, outcome: "bought" },
  ]);
  expect(await rule.view()).toMatchObject({
    status: "done",
    mints: [first, second],
    skipped: 1,
    spentLamports: String(SOL),
  });
  // The first position was read back from the database, and the second was not.
  expect((await user.get("/positions")).map(({ ruleId }: { ruleId: string }) => ruleId)).toEqual([rule.id, rule.id]);
  expect(before - rig.lamportsOnChain()).toBeLessThan(BigInt(rule.armed.mostLamports));
  expect(notices.map(({ title }) => title)).toEqual(
    expect.arrayContaining([expect.stringMatching(/^A rule bought: PEPE/), "A rule has made all of its buys"]),
  );

  post(await launch());
  rig.world.drills.move({ mint: first, percent: -30 });
  expect(await rule.matches()).toHaveLength(3);
  expect((await user.get("/journal/summary?by=rule")).groups).toMatchObject([
    { key: rule.id, ruleLine: rule.armed.line, count: 1 },
  ]);
  expect((await user.call("POST", PATH, { id: rule.id, line: rule.armed.line })).body).toMatchObject({
    status: "done",
  });
  expect((await user.call("POST", PATH, { id: rule.id, line: "when launch buy 1" })).status).toBe(409);
});

test("a ticker rule waits for a coin, and takes the largest that passes", async () => {
  const { rig, arm, post, launch } = await startRules();
  const waiting = await arm("when @ada ticker mc>14k mc<20k buy 0.1");
  const hopeless = await arm("when @ada ticker mc>1m buy 0.1");
  post("$PEPE soon");
  const mints = [await launch(), await launch(), await launch(), await launch({ symbol: "OTHER" })];
  expect(await waiting.matches(5_000)).toEqual([]);
  for (const [at, percent] of [40, 60, 200, 70].entries()) rig.world.drills.move({ mint: mints[at]!, percent });
  expect(await waiting.matches()).toMatchObject([{ mint: mints[1], outcome: "bought" }]);
  expect(await hopeless.matches(55_000)).toMatchObject([
    { mint: mints[2], reason: expect.stringMatching(/market cap is \$3\d,\d+, and not over \$1,000,000/) },
  ]);
});

test("a launch's conditions see its bundle, and an unknown figure fails", async () => {
  const { rig, arm } = await startRules();
  const rule = await arm("when launch pump dev<5 bundle<10 buy 0.05 max 10");
  const launches = [];
  for (const [own, bundled] of [
    [0.5, 8],
    [5, 0.1],
    [0.5, 0.1],
  ] as const) {
    const coin = scriptLaunch(rig);
    coin.buy(coin.creator, own);
    coin.buy(crowd[0]!, bundled);
    coin.endSlot();
    launches.push(coin.mint);
    await rig.clock.advance(2_000);
  }
  await leaveAllowance(rig, 0.1);
  scriptLaunch(rig).endSlot();
  expect(await rule.matches(6_000)).toMatchObject([
    { mint: launches[0], reason: expect.stringMatching(/bundle's share is 2\d/) },
    { mint: launches[1], reason: expect.stringMatching(/developer's share is 1\d/) },
    { mint: launches[2], outcome: "bought" },
    { reason: "Its developer's share is not known." },
  ]);
  expect((await rule.view()).blind).toMatch(/given up the figures/);
});

test.each(["pump", "bonk", "believe"])(
  "on %s, a migration is bought in its pool with nobody looking",
  async (launchpad) => {
    const { rig, user, arm, launch } = await startRules();
    const rule = await arm("when migrate pepe buy 0.1 max 5");
    const mints = [await launch({ launchpad }), await launch({ launchpad, symbol: "OTHER" })];
    await rig.clock.advance(3_000);
    for (const mint of mints) rig.world.drills.graduate({ mint });
    expect(await rule.matches(6_000)).toMatchObject([{ mint: mints[0], outcome: "bought" }]);
    expect(await user.get("/orders")).toMatchObject([{ venue: expect.stringMatching(/pumpswap|cpmm|damm2/) }]);
  },
);

test("a developer's rule buys their launch alone, on paper", async () => {
  const { rig, user, arm, launch } = await startRules();
  await addPaperWallet(rig);
  const rule = await arm(`when dev ${crowd[3]} buy 0.1 w3 slip 90`);
  await launch();
  const { mint, endSlot } = scriptLaunch(rig, { creator: crowd[3] });
  endSlot();
  expect(await rule.matches(3_000)).toMatchObject([{ mint, outcome: "bought" }]);
  expect([await rule.view(), ...(await user.get("/orders"))]).toMatchObject([{ paper: true }, { paper: true }]);
});

test("an armed post buys the first linked coin that passes the filters, and no other after a minute", async () => {
  const { user, arm, post, launch } = await startRules();
  await user.call("PATCH", "/settings", { tokenFilters: { launchpad: ["pump"] } });
  const [taken, idle] = [post("Frogs are back, $FROG"), post("Nothing here")];
  const [rule, lapsing] = [
    await arm(`when post ${taken.id_str} buy 0.1`),
    await arm(`when post ${idle.id_str} buy 0.1`),
  ];
  await launch({ symbol: "FROG", launchpad: "bonk" });
  const mint = await launch({ symbol: "FROG" });
  await launch({ symbol: "FROG" });
  expect(await rule.matches()).toMatchObject([{ mint, postId: taken.id_str, outcome: "bought" }]);
  expect(await lapsing.matches(60_000)).toMatchObject([{ mint: null, outcome: "skipped" }]);
  expect((await lapsing.view()).status).toBe("expired");
});

test("a developer's rule skips a launch that only names their wallet", async () => {
  const { rig, arm } = await startRules();
  const rule = await arm(`when dev ${crowd[3]} buy 0.1 slip 90`);
  scriptLaunch(rig, { creator: crowd[3], signedByAnother: true }).endSlot();
  expect(await rule.matches()).toMatchObject([{ outcome: "skipped", reason: expect.stringMatching(/anyone can/) }]);
});

test("an armed post that can no longer buy ends, and says why", async () => {
  const { rig, user, arm, post, launch, restart, notices } = await startRules();
  const armPost = ({ id_str }: { id_str: string }) => arm(`when post ${id_str} buy 0.5 for 1h`);
  const regretted = post("Oops");
  const rules = [await armPost(regretted), await armPost(post("$FROG")), await armPost(post("Soon"))];
  await expect(arm(`when post ${regretted.id_str} buy 1 max 2`)).rejects.toThrow(/"2": .* buys once/);
  rig.engine.posts.remove([regretted.id_str]);
  await user.call("PATCH", "/settings", { limits: { maxOrderSol: 0.1 } });
  await launch({ symbol: "FROG" });
  await rig.clock.advance(2_000);
  expect((await rules[2]!.view()).status).toBe("armed");
  await restart();
  await rig.clock.advance(2_000);
  expect(await Promise.all(rules.map(({ view }) => view()))).toMatchObject(
    [/deleted/, /could not buy/, /restart/].map((note) => ({ status: "ended", note: expect.stringMatching(note) })),
  );
  expect(notices.filter(({ title }) => title === "A rule has ended")).toHaveLength(3);
});

test("a coin that is linked late is bought, though its post also gives a wallet's address", async () => {
  const { rig, arm, post, launch } = await startRules();
  const rules = [await arm("when @ada coin buy 0.1"), await arm("when @ada ticker buy 0.1")];
  await launch();
  post(`$FROG soon, tips to ${crowd[0]}`);
  await rig.clock.advance(5_000);
  const mint = await launch({ symbol: "FROG" });
  for (const rule of rules) expect(await rule.matches()).toMatchObject([{ mint, outcome: "bought" }]);
});

test("a ticker rule buys no copycat while the address beside the ticker is being read", async () => {
  const { rig, arm, post, launch } = await startRules();
  const rule = await arm("when @ada ticker buy 0.1");
  await launch({ symbol: "FROG" });
  rig.node.drops = ({ method }) => method === "logsSubscribe" || method === "programSubscribe";
  const mint = await launch({ symbol: "FROG" });
  expect(rig.engine.coins.at(mint)).toBeUndefined();
  post(`$FROG ${mint}`);
  expect(await rule.matches()).toMatchObject([{ mint, outcome: "bought" }]);
});

test("a rule is blind when its own author is not heard, though other posts are", async () => {
  const { rig, arm } = await startRules();
  const rule = await arm("when @ada ca buy 0.1");
  vi.spyOn(rig.engine.posts, "state", "get").mockReturnValue("connected");
  expect((await rule.view()).blind).toBeNull();
  vi.spyOn(rig.engine.watching, "sourcesOf").mockReturnValue(["bluesky"]);
  expect((await rule.view()).blind).toBe("No source of @ada's posts is connected.");
  await rig.engine.watching.list.remove([{ network: "x", handle: "ada" }]);
  expect((await rule.view()).blind).toBe("@ada is no longer watched.");
});

test("panic pauses every rule until each is resumed, and a paused or ended rule matches nothing", async () => {
  const { user, arm, post, launch, restart } = await startRules();
  const [rule, other] = [await arm("when @ada ca buy 0.1 max 5"), await arm("when @ada ca buy 0.2")];
  await user.call("POST", "/automations/panic");
  expect((await user.call("PATCH", `${PATH}/${rule.id}`, { paused: false })).body.code).toBe("limit.halted");
  await user.call("POST", "/automations/resume");
  await restart();
  post(await launch());
  expect([await rule.matches(), await rule.view()]).toMatchObject([[], { status: "paused" }]);

  await user.call("DELETE", `${PATH}/${other.id}`);
  await user.call("PATCH", `${PATH}/${rule.id}`, { paused: false });
  post(await launch());
  expect([await rule.matches(), await other.matches(0)]).toMatchObject([[{ outcome: "bought" }], []]);
});

test("a rule keeps the terms that were confirmed, obeys limits, and does not try a coin again after a failure", async () => {
  const { rig, user, arm, post, launch } = await startRules();
  const rule = await arm("when @ada ca buy 0.5 slip 1");
  await user.call("PATCH", "/settings", { tradingPreferences: { priorityFeeSol: 0.5 } });
  const mint = await launch();
  await rig.engine.prices.tradable(mint);
  rig.node.intercept = (method, _, answer) => (
    method === "sendTransaction" && rig.world.drills.move({ mint, percent: 10 }),
    answer()
  );
  post(mint);
  await rig.clock.advance(1_500);
  post(mint);
  await user.call("PATCH", "/settings", { limits: { maxOrderSol: 0.1 } });
  post(await launch());
  expect((await rule.matches()).map(({ reason }) => reason)).toEqual(
    [/failed.*slippage/, /already/, /over your limit/].map((text) => expect.stringMatching(text)),
  );
  expect(await user.get("/orders")).toMatchObject([{ fill: { networkFeeLamports: "105000" } }]);
});

test("an API key's caps bind its rules, which end with it", async () => {
  const { rig, user, client, arm, post, launch } = await startRules();
  const caps = { ...CAPS, perOrderLamports: String(SOL / 5n), perDayLamports: String(SOL / 4n), slippagePercent: 10 };
  const { body: key } = await user.call("POST", "/api-keys", { name: "Bot", ...caps });
  const bot = client(key.key);
  const refusalOf = async (line: string) => (await bot("POST", PATH, { id: "bot", line })).body.error;
  expect(await refusalOf("when @ada ca buy 1")).toMatch(/cap of 0.2 SOL per order/);
  expect(await refusalOf("when @ada ca buy 0.2 sl +20")).toMatch(/sl entry\+20/);
  expect(await refusalOf("when @ada ca buy 0.2 slip 50")).toMatch(/cap of 10%/);
  expect(await refusalOf("when @ada ca buy 0.2 sl 20")).toMatch(/cannot set exits/);
  expect(await refusalOf("when @ada ca buy 0.2 max 5")).toBeUndefined();
  for (let posts = 0; posts < 2; posts++) {
    post(await launch());
    await rig.clock.advance(1_000);
  }
  expect(await user.get(`${PATH}/bot/matches`)).toMatchObject([
    { reason: expect.stringMatching(/in 24 hours/) },
    { outcome: "bought" },
  ]);
  expect((await bot("DELETE", `${PATH}/${(await arm("when launch buy 1")).id}`)).status).toBe(403);
  await user.call("DELETE", `/api-keys/${key.id}`);
  expect((await user.get(PATH)).at(-1)).toMatchObject({ id: "bot", status: "ended" });
});

test("a refusal names its word or the limit, an edit replaces a rule, and a preview shows the last hour", async () => {
  const { rig, user, arm, post, launch } = await startRules();
  const preview = async (line: string) => (await user.call("POST", `${PATH}/preview`, { line })).body;
  await expect(arm("when @nobody ca buy 1")).rejects.toThrow(/"@nobody": No such author/);
  await expect(arm("when tier2 ca buy 1")).rejects.toThrow(/"tier2": That tier has no author/);
  await expect(arm("when launch buy 1", { mostLamports: "1000000000" })).rejects.toThrow(/could now spend 1\.0/);
  const pressedAtServerClock = rig.clock.monotonic() - 3_001;
  await expect(arm("when launch buy 1", { pressedAtServerClock })).rejects.toThrow(/too long to reach/);
  expect((await preview("when launch buy 1 w9")).refusal.word).toEqual({ text: "w9", start: 18, end: 20 });

  const mint = await launch();
  post(mint);
  post(`Scam: ${await launch()}`);
  post("Good morning");
  const { lastHour } = await preview("when @ada ca buy 1");
  expect(lastHour).toMatchObject({
    matched: 2,
    judged: 2,
    passed: 1,
    latest: [{ mint, outcome: "bought" }, { outcome: "skipped" }],
  });

  const rules = [];
  for (let count = 0; count < 50; count++) rules.push(await arm("when @ada ca buy 0.1"));
  await expect(arm("when launch buy 1")).rejects.toThrow(/50 rules/);
  await arm("when launch buy 1", { replaces: rules[0]!.id });
  expect((await rules[0]!.view()).status).toBe("ended");
});

test("a rule cannot wait for a migration that is over", async () => {
  const { rig, launch, arm } = await startRules();
  const mint = await launch();
  const { id } = await arm(`when migrate ${mint} buy 0.1`);
  await rig.engine.rules.end({ userId: rig.userId }, id);
  await rig.buy(mint);
  rig.world.drills.graduate({ mint });
  await rig.clock.advance(3_000);
  await expect(arm(`when migrate ${mint} buy 0.1`)).rejects.toThrow("That coin has already migrated.");
});
