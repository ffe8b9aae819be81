import { setTimeout as sleep } from "node:timers/promises";

/** Pauses for three times as long as the question took, so that asking does not starve the server that must answer. */
export async function until(what: string, holds: () => Promise<boolean>, mostMs = 120_000) {
  const deadline = Date.now() + mostMs;
  let cause: unknown;
  for (;;) {
    const askedAt = Date.now();
    if (await holds().catch((error: unknown) => void (cause = error))) return;
    if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}`, { cause });
    await sleep(Math.max(30, 3 * (Date.now() - askedAt)));
  }
}
