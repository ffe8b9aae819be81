import { createElement, Fragment } from "react";
import { messageOf } from "../../../protocol/base/errors";
import type { Hidden } from "../../../protocol/market/hidden";
import { shortAddress } from "../../../protocol/solana/address";
import { type Command, rowCommands } from "../../commands/command";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import { explain } from "../../commands/dispatch";
import { saveSettings } from "../../services/account/settings";
import { settingsOrDefaults } from "../../state/account";
import { coins } from "../../state/coins";
import { coinInDeveloperPane, shownDeveloper$ } from "../../state/developer";
import { positions$ } from "../../state/trading/positions";
import { openWhenLoaded } from "../../ui/dialogs/lazy-dialogs";
import { plain } from "../../ui/display/format";
import { focusedPane$ } from "../../ui/focus";
import { toast } from "../../ui/toasts/toast";
import { value } from "../../ui/value";

interface Entry {
  list: keyof Hidden;
  address: string;
  /** As a toast names it. */
  name: string;
}

const TOAST = "hidden";

/** What was hidden in this tab, the latest last. */
const undoable$ = value<readonly Entry[]>([]);
let saves: Promise<unknown> = Promise.resolve();

export const forgetUndo = (): void => undoable$.set([]);

const forget = ({ address }: Entry): void => undoable$.set(undoable$.peek().filter((old) => old.address !== address));

/** In turn, so that an undo cannot overtake what it undoes. Resolves with whether it was saved. */
function save({ list, address, name }: Entry, how: "add" | "remove"): Promise<boolean> {
  const saved = saves.then(() => saveSettings({ hidden: { [list]: { [how]: [address] } } }));
  const failure = `Could not ${how === "add" ? "hide" : "restore"} ${name}`;
  return (saves = saved.then(
    () => true,
    (error: unknown) => (toast.error(failure, { id: TOAST, description: messageOf(error), action: undefined }), false),
  ));
}

async function restore(entry: Entry): Promise<void> {
  const wasUndoable = undoable$.peek().includes(entry);
  forget(entry);
  if (await save(entry, "remove")) {
    // A list that is held for the cursor would keep the coin waiting.
    coins.release();
    toast.success(`Restored ${entry.name}`, { id: TOAST, description: undefined, action: undefined });
  } else if (wasUndoable) undoable$.set([...undoable$.peek(), entry]);
}

/** Hides it, or restores it if it is hidden already. */
async function toggle(entry: Entry): Promise<void> {
  const { list, address, name } = entry;
  if (settingsOrDefaults().hidden[list].includes(address)) return restore(entry);
  const undoKey = createElement(CommandKeys, { id: `${focusedPane$.peek()}.undoHide` });
  forget(entry);
  undoable$.set([...undoable$.peek(), entry]);
  if (!(await save(entry, "add"))) return forget(entry);
  const held = positions$.pick((all) => all.some(({ mint }) => mint === address));
  toast.success(`Hid ${name}`, {
    id: TOAST,
    description: held ? "It stays listed while you hold it." : undefined,
    action: { label: createElement(Fragment, null, "Undo", undoKey), onClick: () => void restore(entry) },
  });
}

function toggleDeveloper(address: string | null): void {
  if (address === null) return explain("This coin's developer is not known.");
  void toggle({ list: "developers", address, name: `the coins of ${shortAddress(address)}` });
}

function commandsIn(
  pane: "tokens" | "developer",
  group: string,
  coin: () => { mint: string; symbol: string } | undefined,
  /** Null if there is a coin, and its developer is not known. */
  developer: () => string | null | undefined,
): Command[] {
  const onCoin = rowCommands({ group, pane, current: coin, nameOf: ({ symbol }) => plain(symbol) });
  const onDeveloper = rowCommands({ group, pane, current: developer, nameOf: (who) => (who ? shortAddress(who) : "") });
  const onLatest = rowCommands({ group, pane, current: () => undoable$.get().at(-1), nameOf: ({ name }) => name });
  return [
    onCoin({
      id: `${pane}.hideCoin`,
      title: "Hide the coin, or restore it",
      keys: ["d"],
      hint: "hide",
      run: ({ mint, symbol }) => toggle({ list: "coins", address: mint, name: plain(symbol) }),
    }),
    onDeveloper({
      id: `${pane}.hideDeveloper`,
      title: "Hide all of the developer's coins, or restore them",
      keys: ["shift+d"],
      run: toggleDeveloper,
    }),
    onLatest({ id: `${pane}.undoHide`, title: "Undo the last hiding", keys: ["u"], hint: "undo", run: restore }),
  ];
}

export const hideCommands: Command[] = [
  ...commandsIn(
    "tokens",
    "Tokens",
    () => coins.current(),
    () => coins.current()?.developer,
  ),
  ...commandsIn("developer", "Developer", coinInDeveloperPane, () => shownDeveloper$.get() ?? undefined),
  {
    id: "hidden.review",
    title: "Review hidden coins and developers",
    aliases: ["unhide", "restore", "blacklist"],
    group: "Developer",
    run: () => openWhenLoaded(import("./HiddenDialog").then(({ HiddenDialog }) => createElement(HiddenDialog))),
  },
];
