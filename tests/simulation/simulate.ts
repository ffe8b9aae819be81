import { createHash } from "node:crypto";
import type { TransactionRecord } from "../../practice/chain/record";
import { Random } from "../../practice/random";
import type { ExitRunner } from "../../server/automation/exits/exit-runner";
import { failedAttempts } from "../../server/automation/exits/levels";
import { VirtualClock } from "../support/virtual-clock";
import { audit } from "./audit";
import { FaultyNetwork } from "./faulty-network";
import { lastFall } from "./last-fall";
import { MortalServer, SET_BACK_MS, USER } from "./mortal-server";
import { RealNode } from "./real-node";
import { RuleScenario } from "./rule-scenario";
import { Scenario } from "./scenario";
import { stage } from "./stage";

const ACTIONS = 24;
/** Longer than the slowest reply, the slowest migration and the server's own safety reads. */
const CALM_MS = 17_000;
/** An order that ends, by expiry too, may free tokens for the next. */
const FOLLOW_UP_MS = 3_000;
const MOST_SETTLING_MS = 600_000;

const isAwaitingRetry = (runner: ExitRunner) =>
  runner
    .all()
    .some((exits) => (runner.msUntilWake(exits) ?? Infinity) < 400_000 && failedAttempts(exits.state).length > 0);

/** Trades through faults, lets things settle, and holds the server's books against the chain. */
export async function simulate(seed: number) {
  const [clock, random] = [new VirtualClock(), new Random(seed)];
  const startedAt = clock.now();
  const counts: Record<string, number> = {};
  const tally = (what: string) => void (counts[what] = (counts[what] ?? 0) + 1);
  const { world, coins } = stage(clock, random);
  const landed: TransactionRecord[] = [];
  world.chain.produced.listen(({ external }) => landed.push(...external));

  const network = new FaultyNetwork(random, clock, tally, new RealNode(random, clock, tally));
  const server = new MortalServer({ world, clock, random, network, tally });
  const withRules = seed % 5 === 4;
  const withPaper = seed % 5 === 2 || seed % 20 === 4;
  // Otherwise an exit fails so seldom that 50 runs may have none.
  const withTightExits = seed % 5 === 3;
  const parts = { withPaper, withTightExits, world, coins, server, network, random, clock, tally };
  const scenario = new Scenario(parts);
  const ruleScenario = new RuleScenario(parts);
  await server.install(withPaper, withTightExits);
  await server.boot();
  const { strategies, wallets: own } = server.engine!;
  const { id } = await strategies.create(USER, { name: "Plan", ...scenario.levels() });
  for (const wallet of own.of(USER)) await strategies.assign(wallet, id);

  if (withRules) await ruleScenario.begin();
  scenario.buy();
  for (let action = 0; action < ACTIONS; action++) {
    await clock.advance(random.pick([0, 100, 400, 900, 1_800]));
    if (withRules && random.chance(0.6)) ruleScenario.act();
    else scenario.act();
  }
  await clock.advance(1_000);
  network.healed = true;
  network.node.recover();
  network.node.damageChance = { reply: 0, notification: 0 };
  server.life.stepsLeft = Infinity;
  const fell =
    server.engine &&
    random.chance(0.5) &&
    lastFall({ engine: server.engine, world, coins }, network.node, clock, random, tally);
  const silentStops = (await fell) || [];

  const busy = () =>
    !server.engine ||
    server.engine.outbox.pending().length > 0 ||
    server.engine.resting.runner.active().length > 0 ||
    isAwaitingRetry(server.engine.exits.runner);
  const healedAt = clock.now();
  for (let calmSince = healedAt, seen = 0; clock.now() - calmSince < CALM_MS || busy();) {
    if (clock.now() - healedAt > MOST_SETTLING_MS) break;
    if (landed.length > seen || busy()) calmSince = Math.max(calmSince, clock.now() - CALM_MS + FOLLOW_UP_MS);
    seen = landed.length;
    await clock.advance(1_000);
  }

  const engine = server.engine!;
  const positions = await clock.finish(engine.portfolio.allPositionsOf(USER));
  // A run lasts minutes, so a date from before it began was written by a clock that had been set back.
  const trueDate = (date: string) =>
    Date.parse(date) < startedAt ? new Date(Date.parse(date) + SET_BACK_MS).toISOString() : date;
  const orders = (await engine.db.selectFrom("orders").selectAll().orderBy("trade_id").execute())
    .map((order) => ({
      ...order,
      created_at: trueDate(order.created_at),
      settled_at: order.settled_at && trueDate(order.settled_at),
    }))
    .sort((a, b) => a.created_at.localeCompare(b.created_at));
  const ending = {
    engine,
    world,
    coins,
    scenario,
    ruleScenario,
    deletedPosts: server.deletedPosts,
    orders,
    positions,
    landed,
    dueStops: server.dueStops.kept(),
    now: clock.now(),
    trueDate,
  };
  const broken = [...silentStops, ...(await audit(ending)), ...server.errors];
  for (const { origin, action, status, route } of orders)
    tally(`${route === "paper" ? "paper " : ""}${action === "close" ? "rent" : origin} order ${status}`);
  for (const { venue, origin, status } of orders)
    if (origin === "exit" && status === "filled") tally(`exit on ${venue}`);
  for (const { origin, status, plan } of orders)
    if (origin === "exit" && status === "filled" && plan?.includes("post_deleted")) tally("exit on a deleted post");
  for (const { status, error } of orders) if (status === "filled" && error) tally("fill read from balances");
  await engine.stop();
  const digest = createHash("sha256").update(JSON.stringify(orders)).digest("hex");
  return { broken, counts, digest, orders };
}

export async function simulateMany(first: number, count: number, step = 1) {
  const failures: string[] = [];
  const counts: Record<string, number> = {};
  for (let seed = first; seed < first + count; seed += step) {
    const run = await simulate(seed).catch((error) => ({ broken: [String(error.stack)], counts: {} }));
    if (run.broken.length > 0) failures.push(`seed ${seed}: ${run.broken.slice(0, 3).join("; ")}`);
    for (const [what, times] of Object.entries<number>(run.counts)) counts[what] = (counts[what] ?? 0) + times;
  }
  return { failures, counts };
}
