import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { coins, coinsError$, coinsLoading$ } from "../../../state/coins";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { Button } from "../../../ui/controls/Button";
import { Dialog } from "../../../ui/dialogs/Dialog";
import { Empty } from "../../../ui/feedback/Empty";
import * as css from "../details/CoinDialog.css";
import { CoinList, NONE_FOUND, PostNote } from "../CoinList";
import { closeSearch } from "../search";

function close(): void {
  closeOverlay();
  closeSearch();
}

/** A post's coins on a small screen, where Tokens cannot sit beside the feed. */
export function TokensDialog(): ReactNode {
  const count = useValue(() => coins.ids$.get().length + coins.waiting$.get());
  const settled = useValue(() => !coinsLoading$.get() && coinsError$.get() === null);
  return (
    <Dialog
      title="Tokens"
      description={settled && (count > 0 ? `Found ${count} tokens` : NONE_FOUND)}
      width={560}
      onClose={close}
      footer={<Button onClick={close}>Close</Button>}
    >
      <div className={css.list}>
        {settled && count === 0 ? (
          <Empty title="Nothing yet">
            <PostNote />
          </Empty>
        ) : (
          <CoinList />
        )}
      </div>
    </Dialog>
  );
}
