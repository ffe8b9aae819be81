import { parseArgs } from "node:util";
import { dataFolderOf, loadMasterKey } from "../data/data-folder";
import { describeOwnerLink, recallAddress } from "../owner-link";
import { readEnvironment } from "../settings/environment";
import { chosenMode, MODE_FLAGS } from "../settings/mode-flags";

/** The link needs no proof but the master key, since whoever can read that already controls the wallets. */
export async function run(args: string[]): Promise<void> {
  const mode = chosenMode(parseArgs({ args, options: MODE_FLAGS }).values) ?? "live";
  const environment = readEnvironment();
  const dataFolder = dataFolderOf(environment, mode);
  const address = recallAddress(dataFolder);
  const masterKey = loadMasterKey({ masterKey: mode === "practice" ? undefined : environment.MASTER_KEY, dataFolder });
  console.log(await describeOwnerLink(address, masterKey));
}
