import { appendFile, mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import * as zlib from "node:zlib";
import pLimit from "p-limit";
import type { Clock } from "../../../protocol/base/clock";
import { DAY_MS } from "../../base/durations";
import { attempt, type Log } from "../../base/log";
import { type Coverage, COVERAGE_FILE, extendCoverage, readCoverage } from "./coverage";
import { type RecordedPost, withoutText } from "./recorded-post";
import { AS_FAR_AS_IT_GOES, keyInName, keyOfPost, RECORDING_NAME, timeInName, toLine } from "./recording-file";

export interface RecordingCaps {
  mostBytes: number;
  daysKept: number;
}

const gzip = promisify(zlib.gzip);
const gunzip = promisify(zlib.gunzip);
/** A file takes up whole blocks, and most recordings are far smaller than one. */
const BLOCK_BYTES = 4_096;
/** Twice what writing every open recording at once adds. */
const MOST_WAITING_WRITES = 10_000;
const onDisk = (bytes: number): number => Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;

/**
 * The folder of recordings, within its caps. It shares no file or lock with the database, and does one thing at a time
 * off the main thread, so it never holds up an order's write.
 */
export class RecordingStore {
  bytes = 0;
  /** By name, oldest first. */
  private readonly sizes = new Map<string, number>();
  private readonly byPost = new Map<string, string[]>();
  /** Those with a write that failed. Each state builds on the one before, so they can take no more. */
  private readonly torn = new Set<string>();
  private readonly inTurn = pLimit(1);
  private coverage: Coverage | undefined;

  constructor(
    readonly folder: string,
    readonly caps: RecordingCaps,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  get count(): number {
    return this.sizes.size;
  }

  /** Posts come faster than the disk takes them, and what waits is held in memory. */
  get isBehind(): boolean {
    return this.inTurn.pendingCount >= MOST_WAITING_WRITES;
  }

  has(postId: string): boolean {
    return this.byPost.has(keyOfPost(postId));
  }

  /** Takes stock of the files. Writes and replays wait for `addFiles`, so that no answer is made of only some of them. */
  load(addFiles?: () => Promise<void>): Promise<void> {
    return this.attempt("open the recordings", async () => {
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      this.coverage = readCoverage(this.folder);
      if (addFiles) await attempt(this.log, "add recordings", addFiles());
      const names = (await readdir(this.folder)).filter((name) => RECORDING_NAME.test(name)).sort();
      for (const name of [...this.sizes.keys()]) this.forget(name);
      for (const name of names) this.note(name, (await stat(this.pathOf(name))).size);
      await this.keepWithinCaps();
    });
  }

  /** Rejects if the lines may not have been written whole. */
  append(name: string, lines: string, isFirst: boolean): Promise<void> {
    return this.inTurn(async () => {
      if (this.torn.has(name) || !(isFirst || this.sizes.has(name))) return;
      const member = await gzip(lines);
      this.torn.add(name);
      await appendFile(this.pathOf(name), member);
      this.torn.delete(name);
      this.note(name, (this.sizes.get(name) ?? 0) + member.length);
      await this.keepWithinCaps();
    });
  }

  removeTextOf(postId: string): Promise<void> {
    return this.attempt("remove a deleted post's text", async () => {
      for (const name of this.byPost.get(keyOfPost(postId)) ?? []) await this.rewrite(name);
    });
  }

  /** Call it every `COVERAGE_NOTED_MS` while posts are being recorded. */
  noteCoverage(): Promise<void> {
    const now = this.clock.now();
    return this.attempt("note that recording is running", () => {
      this.coverage = extendCoverage(this.coverage, now, now - this.caps.daysKept * DAY_MS);
      return this.replace(COVERAGE_FILE, JSON.stringify(this.coverage));
    });
  }

  prune(): Promise<void> {
    return this.attempt("remove old recordings", () => this.keepWithinCaps());
  }

  idle(): Promise<void> {
    return this.inTurn(() => undefined);
  }

  private attempt(what: string, task: () => Promise<void>): Promise<void> {
    return attempt(this.log, what, this.inTurn(task));
  }

  private pathOf(name: string): string {
    return join(this.folder, name);
  }

  /** A replay that reads the file meanwhile sees the old one or the new one, whole. */
  private async replace(name: string, content: string | Buffer): Promise<void> {
    const spare = this.pathOf("rewriting");
    await writeFile(spare, content);
    await rename(spare, this.pathOf(name));
  }

  private async rewrite(name: string): Promise<void> {
    try {
      const bytes = await gunzip(await readFile(this.pathOf(name)), AS_FAR_AS_IT_GOES);
      const end = bytes.indexOf("\n") + 1;
      const post = withoutText(JSON.parse(bytes.subarray(0, end).toString()) as RecordedPost);
      const whole = await gzip(Buffer.concat([Buffer.from(toLine(post)), bytes.subarray(end)]));
      await this.replace(name, whole);
      this.note(name, whole.length);
    } catch (error) {
      // The text must go, even if the rest goes with it.
      await this.remove(name);
      throw error;
    }
  }

  private async keepWithinCaps(): Promise<void> {
    const { mostBytes, daysKept } = this.caps;
    for (const name of this.sizes.keys()) {
      // Turning recording off removes nothing before its time.
      const fits = mostBytes === 0 || this.bytes <= mostBytes;
      if (fits && timeInName(name) > this.clock.now() - daysKept * DAY_MS) return;
      await this.remove(name);
    }
  }

  private async remove(name: string): Promise<void> {
    await rm(this.pathOf(name), { force: true });
    this.forget(name);
  }

  private note(name: string, size: number): void {
    const before = this.sizes.get(name);
    if (before === undefined) this.byPost.set(keyInName(name), [...(this.byPost.get(keyInName(name)) ?? []), name]);
    this.bytes += onDisk(size) - onDisk(before ?? 0);
    this.sizes.set(name, size);
  }

  private forget(name: string): void {
    const others = this.byPost.get(keyInName(name))?.filter((other) => other !== name) ?? [];
    if (others.length > 0) this.byPost.set(keyInName(name), others);
    else this.byPost.delete(keyInName(name));
    this.bytes -= onDisk(this.sizes.get(name) ?? 0);
    this.sizes.delete(name);
  }
}
