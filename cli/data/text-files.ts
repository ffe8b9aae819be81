import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";

function encodingOf(bytes: Buffer): string {
  const mark = bytes.toString("hex", 0, 2);
  if (mark === "fffe" || /^(?!00)..00$/.test(mark)) return "utf-16le";
  if (mark === "feff" || /^00(?!00)..$/.test(mark)) return "utf-16be";
  // A cut or damaged UTF-8 file still has whole characters of several bytes, which a Windows one has not.
  return isUtf8(bytes) || /[^\p{ASCII}\ufffd]/u.test(bytes.toString()) ? "utf-8" : "windows-1252";
}

/** Reads text as editors and shells really save it: UTF-8, UTF-16 or Windows-1252, with any mark and line ending. */
export function decodeText(bytes: Buffer): string {
  const decoder = new TextDecoder(encodingOf(bytes));
  // Unless it is streaming, Node reads Windows-1252 as Latin-1, which has no curled quotes.
  return (decoder.decode(bytes, { stream: true }) + decoder.decode()).replace(/\r\n?/g, "\n");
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
