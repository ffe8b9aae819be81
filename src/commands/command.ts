import { focusedPane$, type PaneId } from "../ui/focus";

/** Declared once. Keys, the palette, buttons, hints and help all derive from it. Only `dispatch` runs it. */
export interface Command {
  id: string;
  title: string;
  /** Other names by which the palette finds it. */
  aliases?: string[];
  /** Its heading in help and the palette. Every command in the group "Trade" counts as spending money. */
  group: string;
  /** Such as "b", "shift+b", "mod+k", or "s 5" for one key after another. */
  keys?: string[];
  /** Exactly what it would do right now, for the palette. */
  detail?: () => string | undefined;
  /** A word or two for the status bar. An empty one keeps the key out of it. */
  hint?: string;
  /** What a command that cannot be undone will do. It is shown before its last key, and asked in the palette. */
  prompt?: string;
  /** The equivalent order line. The palette previews that, rather than trade on a fuzzy match. */
  line?: () => string;
  /** While this is false the command is left out everywhere, as drills are in live mode. */
  exists?: () => boolean;
  /** The pane that it acts on. Its keys work only there, so commands of different panes may share a key. */
  pane?: PaneId;
  /** Whether it can run. Leave the focus out of this: the palette also offers a pane's commands from elsewhere. */
  when?: () => boolean;
  /** Why it cannot run. */
  unavailable?: () => string;
  /** Finds the field that is to take the focus, which may still have to be drawn. Keys are held until it has. */
  leadsTo?: () => HTMLElement | null | undefined;
  /** A held key runs it again and again. Never set this on anything that trades. */
  repeats?: boolean;
  /** The command's key also works in text fields. */
  worksWhileTyping?: boolean;
  /** Not suggested by the palette, for small steps such as moving the cursor. */
  keysOnly?: boolean;
  run?: () => void;
}

export const canRun = ({ exists, when }: Command): boolean => (exists?.() ?? true) && (when?.() ?? true);

export const isInFocus = ({ pane }: Command): boolean => pane === undefined || pane === focusedPane$.get();

/** Whether its key would run it now. */
export const applies = (command: Command): boolean => isInFocus(command) && canRun(command);

export const spends = ({ group, prompt }: Command): boolean => group === "Trade" || prompt !== undefined;

interface RowSource<Row> extends Pick<Command, "group" | "exists"> {
  pane: PaneId;
  current: () => Row | undefined;
  nameOf: (row: Row) => string;
}

interface RowCommand<Row> extends Pick<Command, "id" | "title" | "keys" | "hint"> {
  fits?: (row: Row) => boolean;
  run: (row: Row) => unknown;
}

/** Declares commands that act on the row under a pane's cursor. The palette names that row beside each. */
export function rowCommands<Row>({
  current,
  nameOf,
  ...shared
}: RowSource<Row>): (command: RowCommand<Row>) => Command {
  return ({ fits = () => true, run, ...command }) => {
    function withRow<Result>(act: (row: Row) => Result): Result | undefined {
      const row = current();
      return row !== undefined && fits(row) ? act(row) : undefined;
    }
    return {
      ...shared,
      ...command,
      when: () => withRow(() => true) ?? false,
      detail: () => withRow(nameOf),
      run: () => void withRow(run),
    };
  };
}
