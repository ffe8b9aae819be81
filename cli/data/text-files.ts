import { readFileSync } from "node:fs";
import { decodeText } from "../../protocol/base/decode-text";

/** Text with any line ending, as lines that end in "\n". */
export const decodeLines = (bytes: Uint8Array): string => decodeText(bytes).replace(/\r\n?/g, "\n");

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  ENOTDIR: "part of its path is a file",
  EEXIST: "a file is in its place",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
};

export function fileTrouble(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? message;
}

/** "-" reads the standard input. */
export function readTextFile(path: string): string {
  try {
    return decodeLines(readFileSync(path === "-" ? 0 : path));
  } catch (error) {
    throw new Error(`${path} cannot be read: ${fileTrouble(error)}.`, { cause: error });
  }
}
