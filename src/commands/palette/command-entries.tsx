import { focusPane } from "../../state/layout/focus";
import { openOverlay } from "../../ui/dialogs/overlay";
import { focusedPane$ } from "../../ui/focus";
import { toast } from "../../ui/toasts/toast";
import { allCommands, keysOf } from "../registry";
import { applies, type Command, spends } from "../command";
import { Confirm } from "../../ui/dialogs/Confirm";
import { fold } from "../order-line/words";
import { matcherFor } from "./matching";
import type { Entry } from "./Picker";
import { recentCommands, rememberCommand } from "./recent";
import { closeThen, type Session } from "./session";

export const UNAVAILABLE = "Not available here";

function run(command: Command): void {
  if (!applies(command) && command.pane) focusPane(command.pane);
  if (!applies(command))
    return toast.info(command.unavailable?.() ?? "That does not apply just now.", { id: "unavailable" });
  if (!spends(command)) return command.run();
  const detail = command.detail?.();
  // While the confirmation is open, another order may fail and replace the one that it names.
  const unchanged = (): boolean => applies(command) && (command.prompt !== undefined || command.detail?.() === detail);
  const confirm = (): void =>
    closeThen(() => (unchanged() ? command.run() : toast.info("That no longer applies, so nothing was done.")));
  openOverlay(
    <Confirm title={command.title} action="Confirm" onConfirm={confirm}>
      {command.prompt ?? detail}
    </Confirm>,
  );
}

function entryOf(command: Command, group: string, { setText }: Session): Entry {
  const dimmed = group === UNAVAILABLE;
  return {
    id: command.id,
    group,
    title: command.title,
    detail: dimmed ? (command.unavailable?.() ?? (command.pane && `In ${command.group}`)) : command.detail?.(),
    bindings: keysOf(command).slice(0, 1),
    dimmed,
    run() {
      rememberCommand(command.id);
      if (command.line) setText(`${command.line()} `.trimStart());
      else closeThen(() => run(command));
    },
  };
}

/** With nothing typed: recent commands, the focused pane's, then the rest. The first never trades. */
function suggestions(session: Session): Entry[] {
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
  return [
    ...recent.map((command) => entryOf(command, "Recent", session)),
    ...here.map((command) => entryOf(command, "In this pane", session)),
    ...[...new Set(later)].map((command) => entryOf(command, command.group, session)),
  ];
}

/** Those that apply come first; among them, an exact title, then recent ones, then titles that begin as typed. */
export function commandEntries(query: string, session: Session): Entry[] {
  if (query === "") return suggestions(session);
  const matches = matcherFor(query);
  const recent = recentCommands();
  const rankOf = ({ id, title }: Command): number => {
    if (fold(title) === fold(query)) return 0;
    if (!matches(title)) return 4;
    if (recent.includes(id)) return 1;
    return fold(title).startsWith(fold(query)) ? 2 : 3;
  };
  return allCommands()
    .filter((command) => command.id !== "palette.open" && !(command.keysOnly && spends(command)))
    .filter(({ title, group }) => matches(`${title} ${group}`))
    .sort((a, b) => rankOf(a) - rankOf(b))
    .flatMap((command) => {
      if (applies(command)) return entryOf(command, "Commands", session);
      const elsewhere = command.pane !== undefined && command.pane !== focusedPane$.peek();
      return elsewhere || matches(command.title) ? entryOf(command, UNAVAILABLE, session) : [];
    });
}
