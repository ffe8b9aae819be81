import { existsSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { BackupRequests } from "../../server/operations/backup-requests";
import { Backups } from "../../server/store/backups";
import { isInUse, withFile } from "../../server/store/closed-database";
import { installationIn } from "../data/installation";

const PATIENCE_MS = 60_000;

async function askServer(dataFolder: string): Promise<string> {
  const requests = new BackupRequests(dataFolder);
  requests.ask();
  try {
    for (const giveUpAt = Date.now() + PATIENCE_MS; Date.now() < giveUpAt; await pause(100)) {
      const answer = requests.readAnswer();
      if (answer && "path" in answer) return answer.path;
      if (answer) throw new Error(answer.error);
    }
    throw new Error("The database is in use, and whatever is using it did not answer. No backup was made.");
  } finally {
    requests.clear();
  }
}

export async function run(args: string[]): Promise<void> {
  const { dataFolder, databasePath } = installationIn(args);
  if (!existsSync(databasePath))
    throw new Error(`There is no database in ${dataFolder}. Check DATA_DIR, or add --practice.`);
  const copy = (path: string): unknown => withFile(databasePath, "ro", (query) => query("vacuum file into ?", path));
  const path = await new Backups(dataFolder).make("manual", Date.now(), copy).catch((error: unknown) => {
    if (isInUse((error as Error).cause)) return askServer(dataFolder);
    throw error;
  });
  console.log(`Backed up to ${path}\nIt opens only with the master key, which is not in it.`);
}
