import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { chardet } from "jschardet";

const DETECTOR_OPTIONS = {
  includeEncodings: ["utf-8", "windows-1252"],
  maxBytes: Number.MAX_SAFE_INTEGER,
};

/**
 * Reads a file as editors and shells save it. NULs are dropped, since PowerShell leaves one after each letter that it
 * appends to a file. The detector is large, so the browser imports this only on demand.
 */
export function decodeText(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes.filter(Boolean), DETECTOR_OPTIONS);
  return legacyHookDecode(bytes, encoding ?? undefined).replaceAll("\0", "");
}
