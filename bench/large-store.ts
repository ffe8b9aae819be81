import { cpSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { withFile } from "../server/store/closed-database";
import { enterPractice } from "../tests/support/api-client";
import { startPractice } from "../tests/support/command";
import { tempFolder } from "../tests/support/temp-folder";
import { ms, percentile, type Result } from "./result";

const TURNS = 3;

/** Trades one coin in and out through the API, which leaves two orders and two fills. */
async function tradeOnce(dataDir: string): Promise<void> {
  const { url, drill, stop } = await startPractice(dataDir);
  const api = await enterPractice(url);
  const { mint } = await drill("launch", { symbol: "PEPE" });
  const socket = await api.socket();
  for (const trade of [{ side: "buy" }, { side: "sell", amount: 100 }]) {
    socket.send("trade", { tradeId: trade.side, tokenAddress: mint, ...trade });
    const isFilled = ({ tradeId, status }: Record<string, string>) => tradeId === trade.side && status === "filled";
    while (!(await api.get("/orders")).some(isFilled)) await sleep(100);
  }
  await stop();
}

/** Repeats that round trip until the store has so many orders, all of them made today. */
function growTo(path: string, orders: number): void {
  withFile(path, "rw", (query) => {
    const copy = (table: string, where: string, changed: Record<string, string>) => {
      const columns = query<{ name: string }>(`pragma file.table_info(${table})`).map(({ name }) => name);
      query(`with recursive trips(n) as (select 1 union all select n + 1 from trips where n + 1 < ${orders / 2})
        insert into file.${table} select ${columns.map((name) => changed[name] ?? name)} from trips, file.${table} where ${where}`);
    };
    const signature = "hex(randomblob(44))";
    copy("orders", "trade_id in ('buy', 'sell')", { trade_id: "hex(randomblob(10))", signature });
    copy("fills", "ordinal < 2 and kind in ('buy', 'sell')", { ordinal: "ordinal + 10 * n", signature });
  });
}

async function timeStart(dataDir: string): Promise<number> {
  const startedAt = performance.now();
  const { stop } = await startPractice(dataDir);
  const elapsedMs = performance.now() - startedAt;
  await stop();
  return elapsedMs;
}

export async function run(): Promise<Result[]> {
  const folder = tempFolder();
  const large = tempFolder();
  try {
    await tradeOnce(folder.path);
    cpSync(folder.path, large.path, { recursive: true });
    growTo(join(large.path, "practice", "mintwire.db"), 50_000);
    const smallTimes: number[] = [];
    const largeTimes: number[] = [];
    for (let turn = 0; turn < TURNS; turn++) {
      smallTimes.push(await timeStart(folder.path));
      largeTimes.push(await timeStart(large.path));
    }
    const [smallMs, largeMs] = [percentile(smallTimes, 0.5), percentile(largeTimes, 0.5)];
    return [
      {
        name: "Start → healthy, with 50,000 orders and fills from today, p50",
        measured: `${ms(largeMs)}, ${(largeMs / smallMs).toFixed(2)}×`,
        baseline: `${ms(smallMs)} with two`,
        target: { id: "large-store.start", figure: largeMs / smallMs, atMost: 2, unit: "×" },
      },
    ];
  } finally {
    folder.remove();
    large.remove();
  }
}
