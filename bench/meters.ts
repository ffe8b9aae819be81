import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** Counts all threads, the collector's too. Other work on the machine changes it far less than it does the wall clock. */
export function processorSeconds(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

/** What the process still holds after a full collection. */
export function liveMemory(): NodeJS.MemoryUsage {
  collectGarbage();
  return process.memoryUsage();
}
