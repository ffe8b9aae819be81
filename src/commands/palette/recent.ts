import { z } from "zod";

const STORAGE_KEY = "mintwire-recent-commands";
const KEPT = 5;
const idsSchema = z.array(z.string());

/** The ids of the commands last chosen in the palette, latest first. */
export function recentCommands(): string[] {
  try {
    return idsSchema.parse(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]"));
  } catch {
    return [];
  }
}

export function rememberCommand(id: string): void {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify([...new Set([id, ...recentCommands()])].slice(0, KEPT)));
  } catch {
    // Storage may be full or switched off, and the command must run all the same.
  }
}
