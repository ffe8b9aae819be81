import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { startPracticeNet } from "../../practice/practice-net";
import { PROVIDER_NAMES } from "../../practice/rpc/providers";
import { systemClock } from "../../protocol/base/clock";
import { closeOnExit } from "../process/shutdown";

function wholeNumber(flag: string, text: string, most: number): number {
  if (!/^\d+$/.test(text) || Number(text) > most) throw new Error(`${flag} must be a whole number from 0 to ${most}.`);
  return Number(text);
}

function choice<const Name extends string>(
  flag: string,
  text: string | undefined,
  names: readonly Name[],
): Name | undefined {
  const chosen = names.find((name) => name === text);
  if (text !== undefined && !chosen)
    throw new Error(`${flag} must be ${names.length > 1 ? "one of " : ""}${names.join(", ")}.`);
  return chosen;
}

/** It saves two fifths of the net's memory. A practice session lasts for hours, beside a server and a browser. */
function keepMemorySmall(): void {
  // By default V8 lets garbage grow to three times the live heap.
  setFlagsFromString("--heap-growing-percent=30");
  // Small buffers are cut from a shared one, all of which stays in memory for as long as any one account does.
  Buffer.poolSize = 1_024;
}

export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      port: { type: "string", default: "8899" },
      seed: { type: "string", default: "1" },
      quiet: { type: "boolean", default: false },
      traffic: { type: "string" },
      provider: { type: "string" },
      state: { type: "string" },
    },
  });
  const port = wholeNumber("--port", values.port, 65_535);
  const seed = wholeNumber("--seed", values.seed, 2 ** 32 - 1);
  const traffic = choice("--traffic", values.traffic, ["mainnet"]);
  const provider = choice("--provider", values.provider, PROVIDER_NAMES);
  const tellParent = (settings: object): Promise<void> =>
    new Promise((resolve) => (process.send ? process.send(settings, () => resolve()) : resolve()));
  const net = await startPracticeNet(
    { port, seed, quiet: values.quiet, traffic, provider, stateFile: values.state, clock: systemClock },
    tellParent,
  );
  keepMemorySmall();
  closeOnExit(() => net.close());
  // The parent may have gone while the history was being played.
  if (process.send && !process.connected) await net.close();
  else console.log(`The practice net is at ${net.url}. Everything on it is simulated.`);
}
