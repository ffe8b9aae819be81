import type { Mode } from "../../protocol/instance/instance";

export const MODE_FLAGS = { live: { type: "boolean" }, practice: { type: "boolean" } } as const;

/** Undefined if neither flag was given. */
export function chosenMode({ live, practice }: { live?: boolean; practice?: boolean }): Mode | undefined {
  if (live && practice) throw new Error("Choose --live or --practice, not both.");
  return live ? "live" : practice ? "practice" : undefined;
}
