import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemClock } from "../protocol/base/clock";
import { OWNER_LINK_MINUTES, OwnerTokens } from "../server/accounts/owner-tokens";
import { fileTrouble, readTextFile } from "./data/text-files";

const addressFile = (dataFolder: string): string => join(dataFolder, "address.txt");

/** Records the server's address, so that `owner-link` in another process can link to it whatever its port. */
export function rememberAddress(dataFolder: string, address: string): void {
  try {
    writeFileSync(addressFile(dataFolder), `${address}\n`);
  } catch (error) {
    console.error(`mintwire: could not note the address for mintwire owner-link: ${fileTrouble(error)}.`);
  }
}

export function recallAddress(dataFolder: string): string {
  if (existsSync(addressFile(dataFolder))) return readTextFile(addressFile(dataFolder)).trim();
  throw new Error(`Mintwire has not yet run with its data in ${dataFolder}. Start it first, or set DATA_DIR.`);
}

export async function describeOwnerLink(address: string, masterKey: Buffer): Promise<string> {
  const token = await new OwnerTokens(masterKey, systemClock).issue();
  return `Sign in as the owner with this link. It works once, within ${OWNER_LINK_MINUTES} minutes:\n${address}/login?owner=${token}`;
}
