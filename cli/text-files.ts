import { readFileSync } from "node:fs";

/** Reads text as editors and shells really save it: with or without a byte-order mark, in UTF-8 or UTF-16. */
export function decodeText(bytes: Buffer): string {
  const mark = bytes.toString("hex", 0, 2);
  const encoding =
    mark === "fffe" || (bytes[1] === 0 && bytes[0] !== 0) ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
}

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
    return decodeText(readFileSync(path === "-" ? 0 : path));
  } catch (error) {
    throw new Error(`${path} cannot be read: ${fileTrouble(error)}.`, { cause: error });
  }
}
