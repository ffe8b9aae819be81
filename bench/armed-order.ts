import { Connection, Keypair } from "@solana/web3.js";
import { readConfig } from "../cli/config";
import { startServer } from "../cli/wiring/server";
import { startPracticeNet } from "../practice/practice-net";
import { systemClock } from "../protocol/base/clock";
import { bps, lamports, lessSlippage } from "../protocol/solana/money";
import { createLog } from "../server/base/log";
import { Template, toWire } from "../server/chain/encoding/template";
import { tempFolder } from "../tests/support/temp-folder";
import { ms, percentile, type Result } from "./result";
import { sdkBuyer } from "./sdk-buyer";

const WARM_UP_BUYS = 300;
const BUYS = 200;

async function timed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Both sides start from cached state and end with signed bytes. They take turns, so they share the machine's noise. */
export async function run(): Promise<Result[]> {
  const folder = tempFolder();
  const net = await startPracticeNet({ port: 0, seed: 1, quiet: true, clock: systemClock });
  const { engine, close } = await startServer(
    readConfig({ ...net.env, DATA_DIR: folder.path, PORT: "0" }, "live"),
    createLog("error"),
  );
  try {
    const { mint } = net.world.drills.launch({ symbol: "BENCH" });
    const keys = Keypair.generate();
    const key = engine.vault.seal(keys.secretKey);
    const { pool } = await engine.prices.tradable(mint);
    const { instructions, computeUnits } = await pool.plan("buy", key.address);
    const template = new Template(key.address, instructions);
    const { bytes: blockhash } = await engine.blockhashes.fresh();

    const theirs = await sdkBuyer(new Connection(net.url, "confirmed"), keys, mint);

    function ours(amountIn: bigint) {
      const minOut = lessSlippage(pool.quote("buy", amountIn).amountOut, bps(1_000));
      const message = template.fill({
        blockhash,
        unitLimit: computeUnits,
        priorityFee: lamports(100_000n),
        amounts: { amountIn, minOut },
      });
      return toWire(engine.vault.sign(key, message), message);
    }

    let amountIn = 100_000_000n;
    async function race(buys: number, buysInTurn: number) {
      const ourTimes: number[] = [];
      const theirTimes: number[] = [];
      while (ourTimes.length < buys) {
        const amounts = Array.from({ length: buysInTurn }, () => amountIn++);
        for (const amount of amounts) ourTimes.push(await timed(() => ours(amount)));
        for (const amount of amounts) theirTimes.push(await timed(() => theirs(amount)));
      }
      const mine = percentile(ourTimes, 0.5);
      const baseline = percentile(theirTimes, 0.5);
      return {
        ratio: baseline / mine,
        measured: `${ms(mine)}, ${(baseline / mine).toFixed(0)}× faster`,
        baseline: `${ms(baseline)} with the official SDK and web3.js`,
      };
    }

    await race(WARM_UP_BUYS, 1);
    const { ratio, ...alternating } = await race(BUYS, 1);
    const { measured, baseline } = await race(BUYS, 50);
    return [
      {
        name: "Quote, fill in and sign an armed pump buy, in turns of one with the SDK, p50",
        ...alternating,
        target: { id: "armed-order.alternating", figure: ratio, atLeast: 50, unit: "×" },
      },
      { name: "The same in turns of 50, which keep each side's code in the processor's caches", measured, baseline },
    ];
  } finally {
    await close();
    await net.close();
    folder.remove();
  }
}
