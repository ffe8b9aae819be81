import { z } from "zod";
import { readStored, store } from "../../state/storage";

const STORAGE_KEY = "mintwire-recent-commands";
const KEPT = 5;
const idsSchema = z.array(z.string());

/** The ids of the commands last chosen in the palette, latest first. */
export function recentCommands(): string[] {
  try {
    return idsSchema.parse(JSON.parse(readStored(STORAGE_KEY) ?? "[]"));
  } catch {
    return [];
  }
}

export function rememberCommand(id: string): void {
  store(STORAGE_KEY, JSON.stringify([...new Set([id, ...recentCommands()])].slice(0, KEPT)));
}
