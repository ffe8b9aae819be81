import { allCommands, keysOf } from "./registry";
import { applies, type Command } from "./command";

export type Hint = [stroke: string, text: string];

const SEQUENCE_NAMES: [ids: RegExp, name: string][] = [
  [/^trade\.sell\./, "sell…"],
  [/^go\./, "go to…"],
  [/^wallet\./, "wallet…"],
  [/^(layout|pane)\./, "layout…"],
];

const SAME_EVERYWHERE = /^(cursor|go|pane|layout|wallet)\.|^tokens\.find$/;

/** Orders the hints. A narrow status bar drops the last ones, so keys that always apply come after the help key. */
function rankOf({ id, pane }: Command): number {
  if (id === "help.open") return 1;
  return pane === undefined && SAME_EVERYWHERE.test(id) ? 2 : 0;
}

/** Each command that applies, with the strokes that are left of its key once the prefix has been pressed. */
function following(prefix: string | null): { command: Command; strokes: string[] }[] {
  const begun = prefix === null ? "" : `${prefix} `;
  // Outside a sequence only commands with a hint are shown, and this is asked again at every move of the cursor.
  const candidates = allCommands().filter(({ hint }) => prefix !== null || hint);
  return candidates.flatMap((command) => {
    const binding = keysOf(command).find((keys) => keys.startsWith(begun));
    return binding && applies(command) ? { command, strokes: binding.slice(begun.length).split(" ") } : [];
  });
}

/** The keys that apply now, or after the first key of a sequence, all those that may follow. */
export function hintsAfter(prefix: string | null): Hint[] {
  const hints = new Map<string, string>();
  for (const { command, strokes } of following(prefix).sort((a, b) => rankOf(a.command) - rankOf(b.command))) {
    const [next = "", ...later] = strokes;
    const text = command.hint ?? command.title;
    if (!text || hints.has(next)) continue;
    hints.set(
      next,
      later.length > 0 ? (SEQUENCE_NAMES.find(([ids]) => ids.test(command.id))?.[1] ?? `${text}…`) : text,
    );
  }
  return [...hints];
}

/** The question to ask when only Enter stands between the user and a command. */
export function promptAfter(prefix: string | null): string | undefined {
  const awaited = prefix === null ? undefined : following(prefix).find(({ strokes }) => strokes.join() === "enter");
  return awaited && (awaited.command.prompt ?? awaited.command.detail?.() ?? awaited.command.title);
}
