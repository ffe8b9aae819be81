import type { KeyboardEvent, ReactNode } from "react";
import { arrange, shownRoot } from "../../state/layout/layout";
import { panesIn, placePane } from "../../state/layout/tree";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { Keys } from "../../ui/controls/Keys";
import { strokeOf } from "../../commands/strokes";
import type { PaneId } from "../../ui/focus";
import { grow } from "../../ui/styles/layout.css";
import { label } from "../../ui/styles/text.css";
import { paneById, panes } from "..";
import * as css from "./SplitDialog.css";

export function SplitDialog({ anchor, side }: { anchor: PaneId; side: "right" | "down" }): ReactNode {
  const shown = panesIn(shownRoot());
  const choices = panes
    .filter(({ id }) => id !== anchor)
    .toSorted((a, b) => Number(shown.includes(a.id)) - Number(shown.includes(b.id)));
  // The focus stays put. Someone who types "positions" would otherwise sell there with the "s" and "i".
  const choose = (pane: PaneId): void => {
    closeOverlay();
    arrange([anchor], (root) => placePane(root, pane, anchor, side));
  };
  const chooseByKey = (event: KeyboardEvent): void => {
    const choice = choices.find(({ key }) => key === strokeOf(event.nativeEvent));
    if (!choice || event.repeat) return;
    event.preventDefault();
    choose(choice.id);
  };
  return (
    <Dialog
      title={`Split ${paneById(anchor).title}`}
      description={`Choose the pane to put ${side === "right" ? "on its right" : "below it"}.`}
      onClose={closeOverlay}
      footer={<Button onClick={closeOverlay}>Cancel</Button>}
    >
      <div className={css.choices} onKeyDown={chooseByKey}>
        {choices.map(({ id, title, key }) => (
          <Button key={id} className={css.choice} onClick={() => choose(id)}>
            <span className={grow}>{title}</span>
            {shown.includes(id) && <span className={label}>moves</span>}
            <Keys binding={key} />
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
