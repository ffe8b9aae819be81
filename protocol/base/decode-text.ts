import { chardet } from "jschardet";
import { decodeWith } from "./text-encoding";

/** The detector is large, so the browser imports this only on demand. */
export const decodeText = (bytes: Uint8Array): string => decodeWith(() => chardet, bytes);
