import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { constants, gunzipSync } from "node:zlib";
import { FORMAT, type RecordedPost } from "./recorded-post";
import type { Entry, Recording } from "./recording";

// A recording is a gzipped file of JSON lines: the post, and then lists of entries. It grows by one gzip member at a time.

/** Sorting the names sorts the recordings by time. */
export const RECORDING_NAME = /^\d{13}-[\da-f]{16}\.gz$/;
/** A file that is being written, or was when the server crashed, is read as far as it goes. */
export const AS_FAR_AS_IT_GOES = { finishFlush: constants.Z_SYNC_FLUSH };

/** A post's id is other people's text, so it is never part of a path. */
export const keyOfPost = (postId: string): string => createHash("sha256").update(postId).digest("hex").slice(0, 16);
export const keyInName = (name: string): string => name.slice(14, 30);
export const timeInName = (name: string): number => Number(name.slice(0, 13));
export const nameOf = ({ at, id }: Pick<RecordedPost, "at" | "id">): string =>
  `${String(at).padStart(13, "0")}-${keyOfPost(id)}.gz`;

export const toLine = (value: RecordedPost | Entry[]): string => `${JSON.stringify(value)}\n`;

/** Oldest first. */
export const listRecordings = (folder: string): string[] =>
  (existsSync(folder) ? readdirSync(folder) : []).filter((name) => RECORDING_NAME.test(name)).sort();

/** Throws if the file is damaged. */
export function readRecording(folder: string, name: string): Recording {
  const text = gunzipSync(readFileSync(join(folder, name)), AS_FAR_AS_IT_GOES).toString();
  const [first = "", ...lines] = text.split("\n").slice(0, -1);
  const post = JSON.parse(first) as Omit<RecordedPost, "format"> & { format: unknown };
  if (post.format !== FORMAT) throw new Error("The recording is in a format that this version does not know.");
  let entries: Entry[] | undefined;
  return {
    name,
    post: { ...post, format: FORMAT },
    entries: () => (entries ??= lines.flatMap((line) => JSON.parse(line) as Entry[])),
  };
}
