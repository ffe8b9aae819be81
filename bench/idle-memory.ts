import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import type { Result } from "./result";
import { withFirstStart } from "./start-up";

const IDLE_MS = 20_000;

export const run = (): Promise<Result[]> =>
  withFirstStart(async ({ pid }) => {
    await sleep(IDLE_MS);
    const kilobytes = Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" }));
    const megabytes = Math.round(kilobytes / 1_024);
    return [
      {
        name: "The server's resident memory, idling with one client",
        measured: `${megabytes} MB`,
        target: { id: "idle-memory", figure: megabytes, atMost: 300, unit: "MB" },
      },
    ];
  });
