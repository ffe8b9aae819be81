import { type Cancel, repeat, together } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import type { Basics } from "../base/basics";
import { attempt } from "../base/log";
import { freeBytes, MEGABYTE, DiskReserve, RESERVE_BYTES } from "./disk-reserve";

const REFILL_MS = { first: 1_000, then: 60_000 };

export const megabytes = (bytes: number): string => `${Math.floor(bytes / MEGABYTE).toLocaleString("en")} MB`;

/** The disk that holds a SQLite database. Its last megabytes are kept for sales and exits. */
export class Disk {
  private readonly reserve: DiskReserve;

  constructor(
    private readonly folder: string,
    private readonly leastFreeBytes: number,
    private readonly parts: Pick<Basics, "clock" | "log">,
  ) {
    this.reserve = new DiskReserve(folder);
  }

  get freeBytes(): number {
    return freeBytes(this.folder);
  }

  hasRoomFor(bytes: number): boolean {
    return this.freeBytes - bytes >= this.leastFreeBytes;
  }

  /** Asks the system each time, which takes microseconds, since a disk can fill between any two looks. */
  requireRoomToBuy(): void {
    if (this.hasRoomFor(0)) return;
    throw new Refusal(
      "store.full",
      `The server's disk is full: buys need ${megabytes(this.leastFreeBytes)} free. Nothing was sent. Sales and exits still work.`,
    );
  }

  start(): Cancel {
    const { clock, log } = this.parts;
    let running = true;
    const wanted = (): boolean => running && this.freeBytes >= RESERVE_BYTES;
    const refill = (): Promise<void> => attempt(log, "set disk space aside", this.reserve.fill(wanted));
    return together(
      clock.after(REFILL_MS.first, () => void refill()),
      repeat(clock, REFILL_MS.then, refill),
      () => (running = false),
    );
  }
}
