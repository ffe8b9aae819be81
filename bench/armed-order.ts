import { Connection, Keypair } from "@solana/web3.js";
import { readConfig } from "../cli/config";
import { startServer } from "../cli/wiring/server";
import { startPracticeNet } from "../practice/practice-net";
import { systemClock } from "../protocol/clock";
import { bps, lamports, lessSlippage } from "../protocol/money";
import { Template, toWire } from "../server/chain/template";
import { createLog } from "../server/log";
import { tempFolder } from "../tests/support/temp-folder";
import { ms, percentile, type Result } from "./result";
import { sdkBuyer } from "./sdk-buyer";

const ROUNDS = 400;
const WARM_UP = 100;
const TARGET = 50;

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

    const samples: [number, number][] = [];
    for (let round = 0; round < WARM_UP + ROUNDS; round++) {
      const amountIn = 100_000_000n + BigInt(round);
      samples.push([await timed(() => ours(amountIn)), await timed(() => theirs(amountIn))]);
    }
    const [mine, baseline] = [0, 1].map((side) =>
      percentile(
        samples.slice(WARM_UP).map((pair) => pair[side]!),
        0.5,
      ),
    ) as [number, number];
    const ratio = baseline / mine;
    return [
      {
        name: "Quote, build and sign an armed pump buy, p50",
        measured: `${ms(mine)}, ${ratio.toFixed(0)}× faster`,
        baseline: `${ms(baseline)} with the official SDK and web3.js`,
        target: `${TARGET}× faster`,
        met: ratio >= TARGET,
      },
    ];
  } finally {
    await close();
    await net.close();
    folder.remove();
  }
}
