import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { enterPractice } from "../tests/support/api-client";
import { startCommand } from "../tests/support/command";
import { tempFolder } from "../tests/support/temp-folder";
import { processorMs } from "./processor-time";
import { ms, type Result } from "./result";

const IDLE_MS = 20_000;
const MOST_MS = 2_000;

/** `mintwire` as a newcomer starts it: practice mode, an empty data folder, the seeded market running. */
export async function run(): Promise<Result[]> {
  const folder = tempFolder();
  const startedAt = performance.now();
  const { match, child, stop } = await startCommand([], { DATA_DIR: folder.path, PORT: "0" }, /Open (http\S+)\n/);
  try {
    const url = match[1]!;
    if (!(await (await fetch(url)).text()).includes("Mintwire")) throw new Error("The first page is not the app");
    const firstPageMs = performance.now() - startedAt;
    const socket = await (await enterPractice(url)).socket();
    socket.send("subscribe", { list: "new" });
    await socket.next(
      "wallet_funds",
      (funds) => funds.length > 0 && funds.every(({ balanceLamports }) => Number(balanceLamports) > 0),
    );
    await socket.next("token_refresh", (coins) => coins.some(({ marketCap }) => marketCap !== null));
    const readyMs = performance.now() - startedAt;
    const serverMs = processorMs(child.pid!);
    await sleep(IDLE_MS);
    const megabytes = Math.round(
      Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)], { encoding: "utf8" })) / 1_024,
    );
    return [
      {
        name: "Start → first page served",
        measured: ms(firstPageMs),
        target: { id: "start-up.first-page", figure: firstPageMs, atMost: MOST_MS, unit: "ms" },
      },
      {
        name: "Start → signed in, with funded wallets and priced coins in the New list",
        measured: `${ms(readyMs)}, with ${ms(serverMs)} of the server's processor time`,
        target: { id: "start-up.ready", figure: readyMs, atMost: MOST_MS, unit: "ms" },
      },
      {
        name: "The server's resident memory, idling with one client",
        measured: `${megabytes} MB`,
        target: { id: "start-up.memory", figure: megabytes, atMost: 300, unit: "MB" },
      },
    ];
  } finally {
    await stop();
    folder.remove();
  }
}
