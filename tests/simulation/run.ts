import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { simulateMany } from "./simulate";

const SEEDS_PER_PROCESS = 250;
const text = { type: "string" } as const;
const { values } = parseArgs({ options: { seed: text, from: text, count: text, jobs: text } });
const [first, count] = [Number(values.seed ?? values.from ?? 1), Number(values.count ?? (values.seed ? 1 : 10_000))];

async function inProcesses() {
  const starts = Array.from(
    { length: Math.ceil(count / SEEDS_PER_PROCESS) },
    (_, at) => first + at * SEEDS_PER_PROCESS,
  );
  const totals: Record<string, number> = {};
  let [done, failed] = [0, 0];
  async function work() {
    for (let from; (from = starts.shift()) !== undefined;) {
      const size = Math.min(SEEDS_PER_PROCESS, first + count - from);
      const child = fork(process.argv[1]!, ["--from", String(from), "--count", String(size)]);
      const died = once(child, "close").then(() => [
        { failures: [`seeds from ${from}: the process died`], counts: {} },
      ]);
      const [{ failures, counts }] = await Promise.race([once(child, "message"), died]);
      for (const failure of failures) console.error(failure);
      for (const [what, times] of Object.entries<number>(counts)) totals[what] = (totals[what] ?? 0) + times;
      console.log(`${(done += size)} of ${count} seeds, ${(failed += failures.length)} failed`);
    }
  }
  await Promise.all(Array.from({ length: Number(values.jobs ?? availableParallelism()) }, work));
  for (const what of Object.keys(totals).sort()) console.log(`${String(totals[what]).padStart(9)}  ${what}`);
  if (failed > 0) console.error("Run one again with: npm run simulate -- --seed N");
  process.exitCode = failed > 0 ? 1 : 0;
}

if (process.send) process.send(await simulateMany(first, count), () => process.exit());
else await inProcesses();
