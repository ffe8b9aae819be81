import { GROUPINGS } from "../../../protocol/trading/journal-terms";
import { type Command, rowCommands } from "../../commands/command";
import { symbolOf } from "../../services/trading/order-text";
import { startComparison } from "../../services/research";
import { showCoin } from "../../state/coins";
import { lazyDialogs } from "../../ui/dialogs/lazy-dialogs";
import { flipped$, groupList, scope$, showsGroups, showsPaper, tripList } from "./view";
import { toast } from "../../ui/toasts/toast";
import { messageOf } from "../../../protocol/base/errors";

const dialogs = lazyDialogs(() => import("./TripDialog"));
const shared = { group: "Journal", pane: "journal" };
const onTrip = rowCommands({
  ...shared,
  current: () => (showsGroups() ? undefined : tripList.current()),
  nameOf: symbolOf,
});

export const viewCommands: Command[] = [undefined, ...GROUPINGS].map((by, at) => ({
  ...shared,
  id: `journal.by.${by ?? "trip"}`,
  title: by ? `Group the round trips by ${by}` : "List every round trip",
  keys: [String(at + 1)],
  run: () => scope$.set({ by }),
}));

function open(): void {
  const group = showsGroups() ? groupList.current() : undefined;
  const trip = showsGroups() ? undefined : tripList.current();
  if (group) scope$.set({ ...scope$.peek(), group: group.key, ruleLine: group.ruleLine });
  if (trip) dialogs.open(({ TripDialog }) => <TripDialog trip={trip} />);
}

async function exportTrips(): Promise<void> {
  try {
    await (await import("./csv")).saveTrips();
  } catch (error) {
    toast.error("Error exporting the journal", { description: messageOf(error) });
  }
}

export const journalCommands = {
  open: {
    ...shared,
    id: "journal.open",
    title: "Show the trip's post, chart and note, or the group's trips",
    keys: ["enter"],
    hint: "open",
    when: () => (showsGroups() ? groupList : tripList).cursor$.get() !== null,
    run: open,
  },
  coin: onTrip({
    id: "journal.coin",
    title: "Go to the trip's coin",
    keys: ["o"],
    hint: "coin",
    run: ({ mint }) => showCoin(mint),
  }),
  back: {
    ...shared,
    id: "journal.back",
    title: "Back to the groups",
    keys: ["x"],
    hint: "back",
    when: () => scope$.get().group !== undefined,
    run: () => scope$.set({ by: scope$.peek().by }),
  },
  flip: {
    ...shared,
    id: "journal.flip",
    title: "Switch the journal between real and paper wallets",
    keys: ["p"],
    detail: () => (showsPaper() ? "Now paper" : "Now real"),
    run: () => flipped$.set(!flipped$.peek()),
  },
  compare: {
    ...shared,
    id: "journal.compare",
    title: "Compare exits on the journal's trips",
    keys: ["c"],
    run: () => startComparison({ journal: showsPaper() ? "paper" : "real" }),
  },
  export: {
    group: shared.group,
    id: "journal.export",
    title: "Export the journal as CSV",
    run: () => void exportTrips(),
  },
} satisfies Record<string, Command>;
