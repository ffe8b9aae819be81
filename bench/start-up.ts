import { enterPractice } from "../tests/support/api-client";
import { startCommand } from "../tests/support/command";
import { tempFolder } from "../tests/support/temp-folder";
import { processorMs } from "./processor-time";
import { ms, type Result } from "./result";

const MOST_MS = 2_000;

interface Started {
  pid: number;
  firstPageMs: number;
  readyMs: number;
}

/** `mintwire` as a newcomer starts it: practice mode, an empty data folder, the seeded market running. */
export async function withFirstStart(measure: (started: Started) => Promise<Result[]>): Promise<Result[]> {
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
    return await measure({ pid: child.pid!, firstPageMs, readyMs: performance.now() - startedAt });
  } finally {
    await stop();
    folder.remove();
  }
}

export const run = (): Promise<Result[]> =>
  withFirstStart(async ({ pid, firstPageMs, readyMs }) => [
    {
      name: "Start → first page served",
      measured: ms(firstPageMs),
      target: { id: "start-up.first-page", figure: firstPageMs, atMost: MOST_MS, unit: "ms" },
    },
    {
      name: "Start → signed in, with funded wallets and priced coins in the New list",
      measured: `${ms(readyMs)}, with ${ms(processorMs(pid))} of the server's processor time`,
      target: { id: "start-up.ready", figure: readyMs, atMost: MOST_MS, unit: "ms" },
    },
  ]);
