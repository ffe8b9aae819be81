import { parseArgs } from "node:util";
import { dataFolderOf, loadMasterKey } from "../data/data-folder";
import { describeOwnerLink, recallAddress } from "../owner-link";
import { readEnvironment } from "../settings/environment";

/** The link needs no proof but the master key, since whoever can read that already controls the wallets. */
export async function run(args: string[]): Promise<void> {
  const options = { live: { type: "boolean" }, practice: { type: "boolean" } } as const;
  const { live, practice } = parseArgs({ args, options }).values;
  if (live && practice) throw new Error("Choose --live or --practice, not both.");
  const environment = readEnvironment();
  const dataFolder = dataFolderOf(environment, practice ? "practice" : "live");
  const address = recallAddress(dataFolder);
  const masterKey = loadMasterKey({ masterKey: practice ? undefined : environment.MASTER_KEY, dataFolder });
  console.log(await describeOwnerLink(address, masterKey));
}
