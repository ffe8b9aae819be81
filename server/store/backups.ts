import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { open, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describeDatabaseError, isDamaged, requireSoundInBackground } from "./closed-database";
import { markAsCopy } from "./restore-mark";

/** `replaced` is the database that a restore overwrote. */
export type BackupKind = "daily" | "migration" | "manual" | "replaced";

/** Runs `VACUUM INTO` on that path. */
export type Copy = (path: string) => unknown;

const NAME = /^mintwire-(\d{4}-\d\d-\d\d)T(\d\d)-(\d\d)-(\d\d\.\d{3})Z-(\w+)\.db$/;
const UNFINISHED = ".partial";
const ABANDONED_MS = 60 * 60_000;

export interface Backup {
  path: string;
  kind: string;
  madeAt: number;
}

async function flush(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

/** Leaves a whole, checked and private database at `path`, or nothing at all. */
export async function copyDatabase(path: string, copy: Copy): Promise<void> {
  const partial = path + UNFINISHED;
  try {
    await writeFile(partial, "", { mode: 0o600 });
    await copy(partial);
    markAsCopy(partial);
    await flush(partial, "r+");
    await requireSoundInBackground(partial);
    await rename(partial, path);
    // Windows cannot flush a folder.
    await flush(join(path, ".."), "r").catch(() => undefined);
  } finally {
    for (const leftOver of [partial, `${partial}-journal`]) await rm(leftOver, { force: true });
  }
}

/** The copies of a SQLite database, in a folder beside it. */
export class Backups {
  readonly folder: string;

  constructor(dataFolder: string) {
    this.folder = join(dataFolder, "backups");
  }

  /** Newest first. */
  list(kind?: BackupKind): Backup[] {
    const backups = this.names().flatMap((name): Backup[] => {
      const match = NAME.exec(name);
      if (!match) return [];
      const madeAt = Date.parse(name.replace(NAME, "$1T$2:$3:$4Z"));
      return [{ path: join(this.folder, name), kind: match[5] ?? "", madeAt }];
    });
    return backups.filter((backup) => !kind || backup.kind === kind).sort((a, b) => b.madeAt - a.madeAt);
  }

  /** Newest first, without the databases that a restore replaced, which may be damaged. */
  restorable(): Backup[] {
    return this.list().filter(({ kind }) => kind !== "replaced");
  }

  pathFor(kind: BackupKind, now: number): string {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    return join(this.folder, `mintwire-${new Date(now).toISOString().replaceAll(":", "-")}-${kind}.db`);
  }

  /** Older ones of its kind go only once the new one is known to be sound. */
  async make(kind: BackupKind, now: number, copy: Copy, kept = Infinity): Promise<string> {
    try {
      const path = this.pathFor(kind, now);
      await copyDatabase(path, copy);
      const older = this.list(kind).filter((backup) => backup.path !== path);
      for (const stale of [...older.slice(kept - 1).map((backup) => backup.path), ...this.abandoned()]) await rm(stale);
      return path;
    } catch (error) {
      const cause = isDamaged(error) ? "the database is damaged" : describeDatabaseError(error);
      throw new Error(`No backup could be made in ${this.folder}: ${cause}.`, { cause: error });
    }
  }

  /** What a crash in the middle of a backup left. */
  private abandoned(): string[] {
    const unfinished = this.names().flatMap((name) => (name.includes(UNFINISHED) ? join(this.folder, name) : []));
    return unfinished.filter((path) => Date.now() - statSync(path).mtimeMs > ABANDONED_MS);
  }

  private names(): string[] {
    return existsSync(this.folder) && statSync(this.folder).isDirectory() ? readdirSync(this.folder) : [];
  }
}
