import type { PaneId } from "../ui/focus";

/** Declared once. Keys, the palette, hints and help all derive from it. */
export interface Command {
  id: string;
  title: string;
  /** Its heading in help and the palette. Every command in the group "Trade" counts as spending money. */
  group: string;
  /** Such as "b", "shift+b", "mod+k", or "s 5" for one key after another. */
  keys?: string[];
  /** Exactly what it would do right now, for the palette. */
  detail?: () => string | undefined;
  /** A word or two for the status bar. */
  hint?: string;
  /** What a command that cannot be undone will do. It is shown before its last key, and asked in the palette. */
  prompt?: string;
  /** The equivalent order line. The palette previews that, rather than trade on a fuzzy match. */
  line?: () => string;
  /** While this is false the command is left out everywhere, as drills are in live mode. */
  exists?: () => boolean;
  /** The pane that must be focused for it to apply. Commands of different panes may share a key. */
  pane?: PaneId;
  when?: () => boolean;
  /** What to tell someone who presses its key when it does not apply. */
  unavailable?: () => string;
  /** A held key runs it again and again. Never set this on anything that trades. */
  repeats?: boolean;
  /** The command's key also works in text fields. */
  worksWhileTyping?: boolean;
  /** Left out of the palette, for small steps such as moving the cursor. */
  keysOnly?: boolean;
  run: () => void;
}

export const applies = (command: Command): boolean => command.when?.() ?? true;

export const spends = ({ group, prompt }: Command): boolean => group === "Trade" || prompt !== undefined;
