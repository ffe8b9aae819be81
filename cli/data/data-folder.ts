import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Mode } from "../../protocol/instance/instance";
import type { Environment } from "../settings/environment";
import { fileTrouble, readTextFile } from "./text-files";

const MASTER_KEY_BYTES = 32;

function userDataFolder({ APPDATA, XDG_DATA_HOME }: Environment): string {
  if (process.platform === "win32") return APPDATA ?? homedir();
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support");
  return XDG_DATA_HOME ?? join(homedir(), ".local", "share");
}

export const masterKeyFile = (dataFolder: string): string => join(dataFolder, "master.key");
export const databaseFile = (dataFolder: string): string => join(dataFolder, "mintwire.db");
export const practiceNetFile = (dataFolder: string): string => join(dataFolder, "practice-net.db");
export const recordingsFolder = (dataFolder: string): string => join(dataFolder, "recordings");

/** Each mode has a folder of its own, so play money and real keys never share a database. */
export function dataFolderPath(environment: Environment, mode: Mode): string {
  // A path from .env has not been through a shell, so expand it here.
  const chosen = environment.DATA_DIR?.replace(/^~(?=$|[\\/])/, () => homedir());
  return resolve(chosen ?? join(userDataFolder(environment), "mintwire"), mode);
}

/** Makes the folder if need be. */
export function dataFolderOf(environment: Environment, mode: Mode): string {
  const folder = dataFolderPath(environment, mode);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Error(`The data folder ${folder} cannot be made: ${fileTrouble(error)}. Check DATA_DIR.`, {
      cause: error,
    });
  }
  return folder;
}

export function parseMasterKey(text: string, source: string): Buffer {
  const key = Buffer.from(text, "base64");
  if (!/^[\w+/-]{43}=?$/.test(text.trim())) throw new Error(`${source} must be ${MASTER_KEY_BYTES} bytes in base64.`);
  return key;
}

/** MASTER_KEY, or else a file beside the data that is made on the first run. */
export function loadMasterKey(
  { masterKey, dataFolder }: { masterKey: string | undefined; dataFolder: string },
  onMade?: (path: string) => void,
): Buffer {
  if (masterKey !== undefined) return parseMasterKey(masterKey, "MASTER_KEY");
  const path = masterKeyFile(dataFolder);
  if (!existsSync(path)) {
    if (existsSync(databaseFile(dataFolder))) {
      throw new Error(`MASTER_KEY is not set and ${path} is missing, so the stored wallets cannot be opened.`);
    }
    writeFileSync(path, `${randomBytes(MASTER_KEY_BYTES).toString("base64")}\n`, {
      mode: 0o600,
      flag: "wx",
      flush: true,
    });
    onMade?.(path);
  }
  return parseMasterKey(readTextFile(path), path);
}
