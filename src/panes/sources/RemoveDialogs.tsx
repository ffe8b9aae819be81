import type { ReactNode } from "react";
import type { SmartAccount } from "../../../protocol/posts/followers";
import type { WatchedAccount } from "../../../protocol/posts/sources";
import { Confirm } from "../../ui/dialogs/Confirm";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { changeSmart, describeAccounts, removeWatched } from "./requests";
import { many } from "./labels";

export function RemoveWatchedDialog({ accounts }: { accounts: WatchedAccount[] }): ReactNode {
  const named = describeAccounts(accounts.filter(({ automatic }) => !automatic));
  const remove = (): void => {
    closeOverlay();
    removeWatched(accounts);
  };
  return (
    <Confirm title={`Stop watching ${named}?`} action="Remove" onConfirm={remove}>
      Their new posts will no longer reach the feed. Undo brings them back.
    </Confirm>
  );
}

export function RemoveSmartDialog({ accounts }: { accounts: SmartAccount[] }): ReactNode {
  const remove = (): Promise<void> => changeSmart("remove", accounts).then(closeOverlay);
  const entries = accounts.reduce((all, { read, readAt, following }) => all + (read || (readAt && following) || 0), 0);
  return (
    <Confirm title={`Remove ${describeAccounts(accounts)}?`} action="Remove" onConfirm={remove}>
      {entries > 0
        ? `The index loses ${many(entries, "list entry", "list entries")}, which would have to be paid for again.`
        : "No list entry has been read, so the index loses nothing."}
    </Confirm>
  );
}
