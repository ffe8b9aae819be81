import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { chardet } from "jschardet";

const ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "windows-1252"];
/** UTF-16 has a NUL among its first few bytes. */
const HEAD_BYTES = 8;

/** Reads a file as editors and shells save it. The detector is large, so the browser imports this only on demand. */
export function decodeText(bytes: Uint8Array): string {
  // A stray NUL, or a line of UTF-16 appended by PowerShell, would make the detector take the whole file for UTF-16.
  const sample = bytes.subarray(0, HEAD_BYTES).includes(0) ? bytes : bytes.filter((byte) => byte !== 0);
  const { encoding } = chardet.detect(sample, {
    includeEncodings: ENCODINGS,
    noMatchEncoding: "windows-1252",
    maxBytes: Number.MAX_SAFE_INTEGER,
  });
  return legacyHookDecode(bytes, encoding?.replace("16-", "16"));
}
