import { openOverlay } from "../../ui/dialogs/overlay";
import { focusedPane$ } from "../../ui/focus";
import { allCommands, builtInCommands$, keysOf } from "../registry";
import { applies, canRun, type Command, isInFocus, spends } from "../command";
import { dispatch, explain } from "../dispatch";
import { Confirm } from "../../ui/dialogs/Confirm";
import { fold } from "../../../protocol/text/fold";
import { matcherFor } from "./matching";
import type { Entry } from "./Picker";
import { recentCommands, rememberCommand } from "./recent";
import { closeThen, type Session } from "./session";

export const HERE = "Commands";
const ELSEWHERE = "In other panes";
const UNAVAILABLE = "Not available here";

function askFirst(command: Command): void {
  const detail = command.detail?.();
  // While the confirmation is open, another order may fail and replace the one that it names.
  const unchanged = (): boolean => command.prompt !== undefined || command.detail?.() === detail;
  const confirm = (): void =>
    closeThen(() => (unchanged() ? dispatch(command) : explain("That no longer applies, so nothing was done.")));
  openOverlay(
    <Confirm title={command.title} action="Confirm" onConfirm={confirm}>
      {command.prompt ?? detail}
    </Confirm>,
  );
}

function detailOf(command: Command, group: string): string | undefined {
  const place = isInFocus(command) ? undefined : `In ${command.group}`;
  if (group === UNAVAILABLE) return command.unavailable?.() ?? place;
  return command.detail?.() ?? place;
}

function entryOf(command: Command, group: string, { setText }: Session): Entry {
  const dimmed = group === UNAVAILABLE;
  return {
    id: command.id,
    group,
    title: command.title,
    detail: detailOf(command, group),
    bindings: keysOf(command).slice(0, 1),
    dimmed,
    run() {
      // The palette stays open, so that whatever is typed next is still text.
      if (dimmed || !canRun(command)) return;
      rememberCommand(command.id);
      if (command.line) setText(`${command.line()} `.trimStart());
      else closeThen(() => (spends(command) ? askFirst : dispatch)(command));
    },
  };
}

/** Whether text that begins like an order line is the start of a command's title, as "Sell enough" is. */
export function spellsCommand(text: string): boolean {
  const typed = fold(text.trim());
  return /^\S+ \p{L}.{3}/u.test(typed) && builtInCommands$.peek().some(({ title }) => fold(title).startsWith(typed));
}

/** With nothing typed: recent commands, the focused pane's, then the rest. The first never trades. */
function suggestions(session: Session, most: number): Entry[] {
  const usable = allCommands().filter((command) => !command.keysOnly && applies(command));
  const recent = recentCommands().flatMap(
    (id) => usable.find((command) => command.id === id && !spends(command)) ?? [],
  );
  const rest = usable.filter((command) => !recent.includes(command));
  const here = rest.filter((command) => command.pane === focusedPane$.peek() && !spends(command));
  const harmless = rest.filter((c) => !here.includes(c) && !spends(c));
  const spending = rest.filter(spends);
  // The first group is one that cannot trade, and trades come straight after it.
  const lead = recent.length + here.length > 0 ? [] : harmless.filter(({ group }) => group === harmless[0]?.group);
  const later = [...lead, ...spending.filter(({ group }) => group === "Trade"), ...harmless, ...spending];
  const groupOf = (command: Command): string =>
    recent.includes(command) ? "Recent" : here.includes(command) ? "In this pane" : command.group;
  return [...new Set([...recent, ...here, ...later])]
    .slice(0, most)
    .map((command) => entryOf(command, groupOf(command), session));
}

/** An exact name comes first, then recent commands, then titles that begin as typed. */
export function commandEntries(query: string, session: Session, most = Infinity): Entry[] {
  if (query === "") return suggestions(session, most);
  const matches = matcherFor(query);
  const recent = recentCommands();
  const namesOf = ({ title, aliases = [] }: Command): string[] => [title, ...aliases];
  const rankOf = (command: Command): number => {
    if (namesOf(command).some((name) => fold(name) === fold(query))) return 0;
    if (!matches(command.title)) return 4;
    if (recent.includes(command.id)) return 1;
    return fold(command.title).startsWith(fold(query)) ? 2 : 3;
  };
  const groupOf = (command: Command): string => (applies(command) ? HERE : canRun(command) ? ELSEWHERE : UNAVAILABLE);
  const found = allCommands()
    .filter((command) => command.id !== "palette.open" && !(command.keysOnly && spends(command)))
    .filter((command) => namesOf(command).some((name) => matches(canRun(command) ? `${name} ${command.group}` : name)))
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((command) => entryOf(command, groupOf(command), session));
  return [HERE, ELSEWHERE, UNAVAILABLE].flatMap((name) => found.filter(({ group }) => group === name)).slice(0, most);
}
