import { accessSync, constants, existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../../protocol/errors";
import { type Config, readConfig } from "../config";
import { dataFolderOf, parseMasterKey } from "../data-folder";
import { readEnvironment } from "../environment";
import { type Check, serviceChecks } from "../service-checks";
import { readTextFile } from "../text-files";

function checkMasterKey(setting: string | undefined, folder: string): string {
  const file = join(folder, "master.key");
  if (setting === undefined && !existsSync(file)) {
    if (existsSync(join(folder, "mintwire.db")))
      throw new Error(`MASTER_KEY is not set and ${file} is missing. Restore it.`);
    return "will be made on the first run";
  }
  parseMasterKey(setting ?? readTextFile(file), setting === undefined ? file : "MASTER_KEY");
  return "is well formed";
}

async function report([name, check]: Check): Promise<string> {
  try {
    return `ok    ${name}: ${await check()}`;
  } catch (error) {
    process.exitCode = 1;
    return `MEND  ${name}: ${messageOf(error)}`;
  }
}

export async function run(args: string[]): Promise<void> {
  const { live } = parseArgs({ args, options: { live: { type: "boolean" } } }).values;
  const mode = live ? "live" : "practice";
  const environment = readEnvironment();
  const { HOST, PORT, DATA_DIR, LOG_LEVEL, APPDATA, XDG_DATA_HOME, MASTER_KEY } = environment;
  // Practice makes its own node, and takes no other setting.
  const forPractice = { HOST, PORT, DATA_DIR, LOG_LEVEL, APPDATA, XDG_DATA_HOME, SOLANA_RPC_URL: "http://127.0.0.1" };
  const read: { config?: Config } = {};
  const local: Check[] = [
    ["Settings", () => ((read.config = readConfig(live ? environment : forPractice, mode)), "can be read")],
    [
      "Data folder",
      () => (accessSync(dataFolderOf(environment, mode), constants.W_OK), dataFolderOf(environment, mode)),
    ],
    ["Master key", () => checkMasterKey(live ? MASTER_KEY : undefined, dataFolderOf(environment, mode))],
  ];
  for (const check of local) console.log(await report(check));
  for (const line of await Promise.all((live && read.config ? serviceChecks(read.config) : []).map(report)))
    console.log(line);
}
