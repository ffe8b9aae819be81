import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const TICK_MS = 10;

/** The processor time that another process has used so far, on all its threads and in the kernel. */
export function processorMs(pid: number): number {
  if (process.platform === "linux") {
    // Linux's `ps` gives only whole seconds. These four fields also count the children that have ended.
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)!.split(" ");
    return fields.slice(11, 15).reduce((total, ticks) => total + Number(ticks) * TICK_MS, 0);
  }
  const clockText = execFileSync("ps", ["-o", "time=", "-p", String(pid)], { encoding: "utf8" });
  return 1_000 * clockText.split(":").reduce((seconds, part) => seconds * 60 + Number(part), 0);
}
