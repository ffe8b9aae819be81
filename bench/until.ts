import { setTimeout as sleep } from "node:timers/promises";

/** Asks often at first, so that a short wait wastes little, and then seldom, so that asking does not slow a long one. */
export async function until(what: string, holds: () => Promise<boolean>, mostMs = 120_000) {
  const startedAt = Date.now();
  let cause: unknown;
  while (!(await holds().catch((error: unknown) => void (cause = error)))) {
    const waitedMs = Date.now() - startedAt;
    if (waitedMs > mostMs) throw new Error(`Waited in vain for ${what}`, { cause });
    await sleep(Math.min(300, 20 + waitedMs / 10));
  }
}
