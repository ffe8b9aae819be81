import { fork } from "node:child_process";
import { once } from "node:events";
import { cpus } from "node:os";
import type { Result } from "./result";

const benchmarks: Record<string, () => Promise<{ run(): Promise<Result[]> }>> = {
  "start-up": () => import("./start-up"),
  "large-store": () => import("./large-store"),
  "armed-order": () => import("./armed-order"),
  orders: () => import("./orders"),
  rules: () => import("./rules"),
  decode: () => import("./decode"),
  "post-painting": () => import("./post-painting"),
  keys: () => import("./keys"),
  heap: () => import("./heap"),
  "first-paint": () => import("./first-paint"),
  exits: () => import("./exits"),
  journal: () => import("./journal"),
  replay: () => import("./replay"),
  palette: () => import("./palette"),
  market: () => import("./market"),
  posts: () => import("./posts"),
  "node-cost": () => import("./node-cost"),
  "rule-cost": () => import("./rule-cost"),
  sockets: () => import("./sockets"),
};

/** Each gets a process of its own, so that none inherits another's heap. */
async function inOwnProcess(name: string): Promise<Result[]> {
  const child = fork(process.argv[1]!, [name]);
  const crashed = once(child, "close").then(() => [
    [{ name, measured: "it did not finish", target: "to run", met: false }],
  ]);
  return (await Promise.race([once(child, "message"), crashed]))[0];
}

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in benchmarks));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(benchmarks).join(", ")}.`);
  process.exit(1);
}

if (process.send) {
  process.send(await (await benchmarks[asked[0]!]!()).run(), () => process.exit());
} else {
  console.log(
    `Node ${process.versions.node} on ${cpus().length} × ${cpus()[0]?.model}. The market and the chain are simulated.`,
  );
  for (const benchmark of asked.length > 0 ? asked : Object.keys(benchmarks)) {
    for (const { name, measured, baseline, target, met, details = [] } of await inOwnProcess(benchmark)) {
      console.log(`\n${met === null ? "    " : met ? "met " : "MISS"}  ${name}\n      measured  ${measured}`);
      if (baseline) console.log(`      baseline  ${baseline}`);
      console.log(`      target    ${target}`);
      for (const line of details) console.log(`                ${line}`);
      if (met === false) process.exitCode = 1;
    }
  }
}
