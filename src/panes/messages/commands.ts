import type { InboxEntry } from "../../../protocol/notifications/inbox";
import { type Command, rowCommands } from "../../commands/command";
import { markRead } from "../../services/notifications/inbox";
import { activeWallet } from "../../state/account";
import { showCoin } from "../../state/coins";
import { inbox, latestAlert$, unreadCount$ } from "../../state/inbox";
import { countedIn, positionIn, positions$, showPosition } from "../../state/trading/positions";
import { plain } from "../../ui/display/format";

/** In Tokens the keys act on the active wallet, so a coin that only another wallet holds is shown in Positions. */
function showCoinOrPosition(mint: string): void {
  const held = positions$.pick((all) => countedIn(all).find((position) => position.mint === mint));
  if (held && !positionIn(activeWallet()?.id, mint)) showPosition(held.id);
  else showCoin(mint);
}

export function openMessage(entry: InboxEntry): void {
  markRead([entry]);
  if (entry.mint !== null) showCoinOrPosition(entry.mint);
}

const shared = { group: "Messages", pane: "messages" };
const onMessage = rowCommands<InboxEntry>({
  ...shared,
  current: () => inbox.current(),
  nameOf: ({ title }) => plain(title),
});

export const messageCommands: Command[] = [
  onMessage({
    id: "messages.open",
    title: "Mark the message as read and show its coin",
    keys: ["enter"],
    hint: "coin",
    run: openMessage,
  }),
  onMessage({
    id: "messages.markRead",
    title: "Mark the message as read",
    keys: ["r"],
    hint: "read",
    fits: ({ read }) => !read,
    run: (entry) => markRead([entry]),
  }),
  {
    ...shared,
    id: "messages.markAllRead",
    title: "Mark all messages as read",
    keys: ["a"],
    hint: "all read",
    when: () => unreadCount$.get() > 0,
    run: () => markRead(inbox.all()),
  },
  {
    id: "messages.latestAlert",
    title: "Go to the latest alert's coin",
    group: shared.group,
    keys: ["shift+a"],
    detail: () => plain(latestAlert$.get()?.title ?? "") || undefined,
    when: () => latestAlert$.get() !== null,
    unavailable: () => "No alert has fired yet.",
    run() {
      const entry = latestAlert$.peek();
      if (entry) openMessage(entry);
    },
  },
];
