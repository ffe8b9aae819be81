import { existsSync } from "node:fs";
import { join } from "node:path";
import { COMMAND } from "../../server/base/command-name";
import { unsetOptions, wrongSettings } from "../settings/all-settings";
import type { Environment } from "../settings/environment";
import { warnOfMisspeltSettings } from "../settings/misspelt-settings";
import { WrongSettings } from "../settings/settings";
import { databaseFile, dataFolderOf, loadMasterKey, masterKeyFile } from "./data-folder";

function whatToBackUp(dataFolder: string, keyIsSetting: boolean): string {
  const key = keyIsSetting ? "MASTER_KEY, as you have set it." : `${masterKeyFile(dataFolder)}, the new master key.`;
  return [
    "Back up two things, and keep them apart:",
    `  ${key}`,
    "    Copy it off this machine before you deposit. Without it, every wallet is lost.",
    `  ${join(dataFolder, "backups")}, which gets a copy of the database each day.`,
    `    It holds the wallets' encrypted keys, so run \`${COMMAND} backup\` and copy it after you add a wallet.`,
  ].join("\n");
}

function whatIsOff(environment: Environment): string[] {
  const lines = unsetOptions(environment).map(({ name, without }) => `  ${name}: ${without}.`);
  return lines.length === 0 ? [] : [["Optional settings that are not set:", ...lines].join("\n")];
}

/**
 * Comes before a live server starts, and throws one error that names every missing or wrong setting. Until there is a
 * database, it also makes the master key and says what to back up.
 */
export function prepareLive(environment: Environment): void {
  warnOfMisspeltSettings();
  const problems = wrongSettings(environment);
  const dataFolder = dataFolderOf(environment, "live");
  const { MASTER_KEY, DATABASE_URL } = environment;
  if (DATABASE_URL === undefined && !existsSync(databaseFile(dataFolder))) {
    if (MASTER_KEY === undefined) loadMasterKey({ masterKey: undefined, dataFolder });
    console.log(`${[whatToBackUp(dataFolder, MASTER_KEY !== undefined), ...whatIsOff(environment)].join("\n\n")}\n`);
  }
  if (problems.length > 0) throw new WrongSettings(problems);
}
