import { setTimeout as sleep } from "node:timers/promises";

export async function until(what: string, holds: () => Promise<boolean>, mostMs = 120_000) {
  for (const deadline = Date.now() + mostMs; !(await holds().catch(() => false)); await sleep(300)) {
    if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}`);
  }
}
