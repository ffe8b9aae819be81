import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { simulateMany } from "./simulate";

const SEEDS_PER_PROCESS = 250;
/** A seed takes under a second. One that spins cannot be stopped from inside its own process. */
const STUCK_AFTER_MS = 60_000;
const text = { type: "string" } as const;
const { values } = parseArgs({ options: { seed: text, from: text, count: text, jobs: text } });

function whole(name: keyof typeof values, otherwise: number) {
  const given = Number(values[name]?.replaceAll(/[,_]/g, "") ?? otherwise);
  if (Number.isSafeInteger(given) && given > 0) return given;
  console.error(`--${name} takes a whole number above 0, not "${values[name]}".`);
  process.exit(2);
}

const first = whole("seed", whole("from", 1));
const [count, jobs] = [whole("count", values.seed ? 1 : 10_000), whole("jobs", availableParallelism())];

type Outcome = Awaited<ReturnType<typeof simulateMany>>;

/** Runs seeds in a process until they end or it does, and returns the first seed that is still to run. */
async function inProcess(from: number, end: number, record: (outcome: Outcome) => void) {
  const child = fork(process.argv[1]!, ["--from", String(from), "--count", String(end - from)]);
  const watchdog = setTimeout(() => child.kill("SIGKILL"), STUCK_AFTER_MS);
  let seed = from;
  child.on("message", (outcome: Outcome) => {
    watchdog.refresh();
    seed++;
    record(outcome);
  });
  await once(child, "close");
  clearTimeout(watchdog);
  if (seed === end) return end;
  record({ failures: [`seed ${seed}: ${child.killed ? "it never ended" : "its process died"}`], counts: {} });
  return seed + 1;
}

async function inProcesses() {
  const totals: Record<string, number> = {};
  let [next, done, failed] = [first, 0, 0];
  function record({ failures, counts }: Outcome) {
    for (const failure of failures) console.error(failure);
    for (const [what, times] of Object.entries(counts)) totals[what] = (totals[what] ?? 0) + times;
    failed += failures.length;
    if (++done % SEEDS_PER_PROCESS === 0 || done === count) console.log(`${done} of ${count} seeds, ${failed} failed`);
  }
  async function work() {
    while (next < first + count) {
      let from = next;
      const end = (next = Math.min(from + SEEDS_PER_PROCESS, first + count));
      while (from < end) from = await inProcess(from, end, record);
    }
  }
  await Promise.all(Array.from({ length: jobs }, work));
  for (const what of Object.keys(totals).sort()) console.log(`${String(totals[what]).padStart(9)}  ${what}`);
  if (failed > 0) console.error("Run one again with: npm run simulate -- --seed N");
  process.exitCode = failed > 0 || done !== count ? 1 : 0;
}

async function reportEach() {
  for (let seed = first; seed < first + count; seed++) {
    const outcome = await simulateMany(seed, 1);
    await new Promise((sent) => process.send!(outcome, sent));
  }
  process.exit();
}

await (process.send ? reportEach() : inProcesses());
