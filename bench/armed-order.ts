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

const [WARM_UP_ROUNDS, ROUNDS, BUYS_IN_A_TURN] = [10, 20, 50];
const TARGET = 50;

async function timed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Both sides start from cached state and end with signed bytes. They take turns, so they share the machine's noise. A
 * turn is many buys, so that neither is timed on the processor's caches as the other left them.
 */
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

    const [ourTimes, theirTimes]: [number[], number[]] = [[], []];
    for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
      if (round === WARM_UP_ROUNDS) ourTimes.length = theirTimes.length = 0;
      const amounts = Array.from({ length: BUYS_IN_A_TURN }, (_, at) => BigInt(1e8 + round * BUYS_IN_A_TURN + at));
      for (const amountIn of amounts) ourTimes.push(await timed(() => ours(amountIn)));
      for (const amountIn of amounts) theirTimes.push(await timed(() => theirs(amountIn)));
    }
    const [mine, baseline] = [percentile(ourTimes, 0.5), percentile(theirTimes, 0.5)];
    const ratio = baseline / mine;
    return [
      {
        name: "Quote, build and sign an armed pump buy, p50",
        measured: `${ms(mine)}, ${ratio.toFixed(0)}× faster`,
        baseline: `${ms(baseline)} with the official SDK and web3.js`,
        target: { id: "armed-order.warm", figure: ratio, atLeast: TARGET, unit: "×" },
      },
    ];
  } finally {
    await close();
    await net.close();
    folder.remove();
  }
}
