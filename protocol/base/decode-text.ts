import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { chardet } from "jschardet";

const DETECTOR_OPTIONS = {
  includeEncodings: ["utf-8", "windows-1252"],
  noMatchEncoding: "windows-1252",
  maxBytes: Number.MAX_SAFE_INTEGER,
};
const HEAD_BYTES = 8;

/** Reads a file as editors and shells save it. The detector is large, so the browser imports this only on demand. */
export function decodeText(bytes: Uint8Array): string {
  // UTF-16 with no mark shows in an early NUL. The detector is not asked: it can get the byte order wrong, and it takes
  // a file with a stray NUL, or with a line that PowerShell appended, for UTF-16 throughout.
  const firstNul = bytes.subarray(0, HEAD_BYTES).indexOf(0);
  if (firstNul >= 0) return legacyHookDecode(bytes, firstNul % 2 === 1 ? "utf-16le" : "utf-16be");
  const withoutNuls = bytes.filter((byte) => byte !== 0);
  return legacyHookDecode(bytes, chardet.detect(withoutNuls, DETECTOR_OPTIONS).encoding ?? "windows-1252");
}
