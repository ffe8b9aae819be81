// Runs vitest and the browser tests side by side: each spends much of its time waiting, and the other fills the cores.
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants, getPriority, setPriority } from "node:os";

async function run(command, stdio) {
  const child = spawn(command, { shell: true, stdio });
  const chunks = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk) => chunks.push(chunk));
  const [status] = await once(child, "close");
  return { passed: status === 0, output: Buffer.concat(chunks) };
}

// Vitest gets half of the cores, and the first call on them. More workers would only crowd each other.
const vitestRun = run("vitest run --maxWorkers=50%", "inherit");
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
// One report is held back, so that the two do not mix.
const [vitest, browser] = await Promise.all([vitestRun, run("node scripts/browser-tests.js", "pipe")]);
process.stdout.write(browser.output);
console.log(
  `\nVitest ${vitest.passed ? "passed" : "FAILED"}. The browser tests ${browser.passed ? "passed" : "FAILED"}.`,
);
process.exitCode = vitest.passed && browser.passed ? 0 : 1;
