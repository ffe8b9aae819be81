import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { chardet } from "jschardet";

const DETECTOR_OPTIONS = {
  includeEncodings: ["utf-8", "windows-1252"],
  maxBytes: Number.MAX_SAFE_INTEGER,
};

/**
 * Reads a file as editors and shells save it. NULs are dropped, since PowerShell leaves one after each letter that it
 * appends to a file. The detector is slow to load, so it is not asked for if the file is plain ASCII.
 */
export function decodeWith(detector: () => typeof chardet, bytes: Uint8Array): string {
  if (bytes.every((byte) => byte > 0 && byte < 0x80)) return new TextDecoder().decode(bytes);
  const { encoding } = detector().detect(bytes.filter(Boolean), DETECTOR_OPTIONS);
  return legacyHookDecode(bytes, encoding ?? undefined).replaceAll("\0", "");
}
