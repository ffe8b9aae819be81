import { startEngine } from "../../cli/wiring/engine";
import { crowd } from "../../practice/market/crowd";
import { Random } from "../../practice/random";
import { World } from "../../practice/world";
import { createLog } from "../../server/base/log";
import { UntrustedWeb } from "../../server/media/untrusted-web";
import { openDatabase } from "../../server/store/database";
import { PUMP } from "../../tests/research/made-recordings";
import { InProcessJito } from "../../tests/support/in-process-jito";
import { InProcessNode } from "../../tests/support/in-process-node";
import { VirtualClock } from "../../tests/support/virtual-clock";
import type { Path } from "./made-up-recordings";

const DISTINCT_STATES = 100;
const VENUES = [
  { venue: "pump", launchpad: "pump", graduates: false },
  { venue: "dbc", launchpad: "believe", graduates: false },
  { venue: "damm2", launchpad: "believe", graduates: true },
] as const;

/** For each venue, the states that an engine reads from a practice pool after each of some buys, gone through back and forth. */
export async function venuePaths(length: number) {
  const clock = new VirtualClock();
  const world = new World({ clock, seed: 1, quiet: true });
  world.start();
  const node = new InProcessNode(world.chain, clock);
  const engine = await startEngine({
    mode: "practice",
    env: {},
    masterKey: Buffer.alloc(32, 7),
    db: await openDatabase(":memory:"),
    transports: [node.transport],
    jitoTransport: new InProcessJito(world.chain, clock),
    subscriptions: node,
    marketSubscriptions: node,
    postSources: [],
    web: new UntrustedWeb([]),
    clock,
    log: createLog("error"),
  });
  const random = new Random(1);
  const paths = new Map<string, Path>();
  for (const { venue, launchpad, graduates } of VENUES) {
    const { mint } = world.drills.launch({ launchpad, symbol: "PEPE" });
    if (graduates) world.drills.graduate({ mint });
    const release = engine.prices.hold(mint);
    await clock.advance(5_000);
    const states: (readonly bigint[])[] = [];
    while (states.length < DISTINCT_STATES) {
      world.floor.buy(world.floor.coins.get(mint)!, crowd[0]!, BigInt(random.whole(1e6, 1e8)));
      await clock.advance(800);
      const { pool } = engine.prices.peek(mint)!;
      if (pool?.venue !== venue) throw new Error(`The coin is not on ${venue}`);
      states.push(pool.state!());
    }
    release();
    const round = [...states, ...states.slice(1, -1).reverse()];
    const sightingAt = (step: number) => ({ venue: { ...PUMP, venue }, state: round[step % round.length]! });
    paths.set(
      venue,
      Array.from({ length }, (_, step) => ({ atMs: step * 400, marketCap: 1e4, sighting: sightingAt(step) })),
    );
  }
  await engine.stop();
  return paths;
}
