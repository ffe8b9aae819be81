import { parseArgs } from "node:util";
import { messageOf } from "../../protocol/base/errors";
import type { Mode } from "../../protocol/instance/instance";
import { secretsIn, textRedactor } from "../../server/base/redaction";
import { type Config, readConfig } from "../config";
import { clusterChecks } from "../doctor/cluster-checks";
import { examine, type Finding } from "../doctor/findings";
import { localChecks } from "../doctor/local-checks";
import { nodeFindings } from "../doctor/node-checks";
import { type Check, serviceChecks, telegramChecks } from "../doctor/service-checks";
import { sourceChecks } from "../doctor/source-checks";
import { unsetOptions, wrongSettings } from "../settings/all-settings";
import { type Environment, readEnvironment } from "../settings/environment";
import { warnOfMisspeltSettings } from "../settings/misspelt-settings";

/** A placeholder for when no node will be called. Practice starts its own. */
const NO_NODE = { SOLANA_RPC_URL: "http://127.0.0.1" };
const FOLDER_SETTINGS = ["DATA_DIR", "APPDATA", "XDG_DATA_HOME"];

const only = (environment: Environment, names: string[]): Environment =>
  Object.fromEntries(names.map((name) => [name, environment[name]]));

function remoteChecks(config: Config): (() => Check[])[] {
  const areas = [sourceChecks, telegramChecks, clusterChecks].map((area) => () => area(config.env));
  return [() => serviceChecks(config), ...areas];
}

async function* findingsOf(environment: Environment, mode: Mode): AsyncGenerator<Finding> {
  const problems = wrongSettings(environment);
  if (problems.length === 0) yield { verdict: "ok", name: "Settings", text: "can be read" };
  for (const text of problems) yield { verdict: "MEND", name: "Settings", text };

  // Report a wrong setting once, and skip the checks that depend on it.
  const isNew = (text: string): boolean => !problems.some((problem) => text.includes(problem));
  function ifReadable<Result>(read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (isNew(messageOf(error))) throw error;
      return undefined;
    }
  }
  const examineAll = async (checks: Check[]): Promise<Finding[]> =>
    (await Promise.all(checks.map(examine))).filter(({ text }) => isNew(text));

  const config = ifReadable(() => readConfig(environment, mode));
  const onThisMachine =
    config ??
    ifReadable(() => readConfig({ ...environment, ...NO_NODE }, mode)) ??
    readConfig({ ...only(environment, [...FOLDER_SETTINGS, "MASTER_KEY"]), ...NO_NODE }, mode);
  yield* await examineAll(localChecks(onThisMachine));
  if (mode === "practice") return;
  if (config) {
    const others = examineAll(remoteChecks(config).flatMap((area) => ifReadable(area) ?? []));
    yield* await nodeFindings(config);
    yield* await others;
  }
  for (const { name, without } of unsetOptions(environment)) yield { verdict: "off", name, text: without };
}

export async function run(args: string[]): Promise<void> {
  const { live } = parseArgs({ args, options: { live: { type: "boolean" } } }).values;
  const all = readEnvironment();
  warnOfMisspeltSettings();
  const environment = live ? all : { ...only(all, [...FOLDER_SETTINGS, "HOST", "PORT", "LOG_LEVEL"]), ...NO_NODE };
  // People paste this report when they ask for help, and a service may quote a key in its refusal.
  const redact = textRedactor(secretsIn(all));
  for await (const { verdict, name, text } of findingsOf(environment, live ? "live" : "practice")) {
    if (verdict === "MEND") process.exitCode = 1;
    console.log(`${verdict.padEnd(6)}${name}: ${redact(text)}`);
  }
  if (!live) console.log("That was practice mode. To check real settings and services, add --live.");
}
