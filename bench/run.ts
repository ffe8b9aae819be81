import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism, cpus } from "node:os";
import pLimit from "p-limit";
import { KNOWN_MISSES } from "./known-misses";
import { describe, summarise } from "./report";
import type { Result } from "./result";
import { failsRun, verdictOf } from "./verdict";

type Benchmarks = Record<string, () => Promise<{ run(): Promise<Result[]> }>>;

/** These go by the wall clock, so each has the machine to itself. */
const alone: Benchmarks = {
  "start-up": () => import("./start-up"),
  "large-store": () => import("./large-store"),
  "armed-order": () => import("./armed-order"),
  orders: () => import("./orders"),
  rules: () => import("./rules"),
  // Its turns are of two milliseconds, too short for a busy neighbour to slow both sides alike.
  decode: () => import("./decode"),
  "post-painting": () => import("./post-painting"),
  keys: () => import("./keys"),
  exits: () => import("./exits"),
  stops: () => import("./stops"),
  journal: () => import("./journal"),
  palette: () => import("./palette"),
  "one-stop": () => import("./one-stop"),
  sockets: () => import("./sockets"),
};

/** Their figures are counts, sizes and processor times, so they take a core each. The longest start first. */
const sideBySide: Benchmarks = {
  "node-cost": () => import("./node-cost"),
  heap: () => import("./heap"),
  posts: () => import("./posts"),
  replay: () => import("./replay"),
  market: () => import("./market"),
  "idle-memory": () => import("./idle-memory"),
  "first-paint": () => import("./first-paint"),
};

/** They have no targets, so they run only when they are named. */
const onRequest: Benchmarks = {
  "node-cost-unlimited": async () => ({ run: (await import("./node-cost")).runUnlimited }),
  "rule-cost": () => import("./rule-cost"),
  "replay-states": () => import("./replay-states"),
};

const benchmarks = { ...alone, ...sideBySide, ...onRequest };
const LONGEST_MS = 20 * 60_000;
const secondsSince = (startMs: number) => Math.round((performance.now() - startMs) / 1_000);

/** Ends a benchmark with all that it started. A server left by a crash would slow the benchmarks that follow. */
function endGroup({ pid }: ChildProcess) {
  try {
    process.kill(-pid!, "SIGKILL");
  } catch {
    // Nothing was left.
  }
}

/** Each gets a process of its own, so that none inherits another's heap. */
async function inOwnProcess(name: string): Promise<Result[]> {
  const startedAt = performance.now();
  const child = fork(process.argv[1]!, [name], { serialization: "advanced", detached: true });
  const end = () => endGroup(child);
  const timer = setTimeout(end, LONGEST_MS);
  process.once("exit", end);
  let results: Result[] = [{ name, measured: "nothing", voidBecause: "it did not finish" }];
  child.once("message", (sent: Result[]) => (results = sent));
  await once(child, "close");
  clearTimeout(timer);
  process.off("exit", end);
  end();
  console.log(`\n── ${name}, ${secondsSince(startedAt)} s\n${results.map(describe).join("\n")}`);
  return results;
}

async function runAll(asked: string[], strict: boolean) {
  const isChosen = (name: string) => (asked.length === 0 ? !(name in onRequest) : asked.includes(name));
  const run = (group: Benchmarks, atOnce: number) =>
    pLimit(atOnce).map(Object.keys(group).filter(isChosen), inOwnProcess);
  // A signal to the terminal's group does not reach the benchmarks' own groups.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(1));
  const machine = `${cpus().length} × ${cpus()[0]?.model}`;
  console.log(`Node ${process.versions.node} on ${machine}. The market and the chain are simulated.`);
  const results = [await run(alone, 1), await run({ ...sideBySide, ...onRequest }, availableParallelism())].flat(2);
  const seconds = secondsSince(0);
  console.log(`\n── In all, ${Math.floor(seconds / 60)} min ${seconds % 60} s\n${summarise(results)}`);
  if (results.some((result) => failsRun(verdictOf(result, KNOWN_MISSES), { strict }))) process.exitCode = 1;
}

const words = process.argv.slice(2);
const asked = words.filter((word) => word !== "--strict");
const unknown = asked.find((name) => !Object.hasOwn(benchmarks, name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(benchmarks).join(", ")}.`);
  process.exit(1);
}

if (process.send) process.send(await (await benchmarks[asked[0]!]!()).run(), () => process.exit());
else await runAll(asked, words.includes("--strict"));
