import { randomBytes } from "node:crypto";
import { statfsSync, statSync, truncateSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { join } from "node:path";

export const MEGABYTE = 1_024 * 1_024;
export const RESERVE_BYTES = 16 * MEGABYTE;

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** Disk space that is held in a file beside the database, so that sales and exits can be stored when the disk is full. */
export class DiskReserve {
  /** Set when a transaction has found the disk full. A slice is then freed before the next one begins. */
  owed = false;
  private readonly path: string;

  constructor(folder: string) {
    this.path = join(folder, "reserve.bin");
  }

  get bytes(): number {
    return statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** Fills the reserve with random bytes, since a file system may store zeros in no space at all. */
  async fill(stillWanted: () => boolean): Promise<void> {
    while (stillWanted() && this.bytes < RESERVE_BYTES)
      await appendFile(this.path, randomBytes(MEGABYTE), { mode: 0o600 });
  }

  /** Frees only a slice, since whatever filled the disk would take any space that the database does not use at once. */
  release(): boolean {
    const { bytes } = this;
    this.owed = false;
    if (bytes > 0) truncateSync(this.path, Math.max(0, bytes - MEGABYTE / 4));
    return bytes > 0;
  }
}
