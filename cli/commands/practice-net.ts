import { parseArgs } from "node:util";
import { startPracticeNet } from "../../practice/practice-net";
import { systemClock } from "../../protocol/clock";
import { closeOnExit } from "../shutdown";

function wholeNumber(flag: string, text: string, most: number): number {
  if (!/^\d+$/.test(text) || Number(text) > most) throw new Error(`${flag} must be a whole number from 0 to ${most}.`);
  return Number(text);
}

export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      port: { type: "string", default: "8899" },
      seed: { type: "string", default: "1" },
      quiet: { type: "boolean", default: false },
      traffic: { type: "string" },
      state: { type: "string" },
    },
  });
  const port = wholeNumber("--port", values.port, 65_535);
  const seed = wholeNumber("--seed", values.seed, 2 ** 32 - 1);
  const { traffic } = values;
  if (traffic !== undefined && traffic !== "mainnet") throw new Error('--traffic must be "mainnet".');
  const tellParent = (settings: object): Promise<void> =>
    new Promise((resolve) => (process.send ? process.send(settings, () => resolve()) : resolve()));
  const net = await startPracticeNet(
    { port, seed, quiet: values.quiet, traffic, stateFile: values.state, clock: systemClock },
    tellParent,
  );
  closeOnExit(() => net.close());
  // The parent may have gone while the history was being played.
  if (process.send && !process.connected) await net.close();
  else console.log(`The practice net is at ${net.url}. Everything on it is simulated.`);
}
