import type { ReactElement } from "react";
import { closeOverlay, openOverlay } from "../../ui/dialogs/overlay";
import { FollowDialog } from "./FollowDialog";
import { ImportDialog } from "./ImportDialog";
import { ListDialog } from "./ListDialog";

const showList = (): void => openOverlay(listDialog());

export const followDialog = (address: string, onClose = closeOverlay): ReactElement => (
  <FollowDialog address={address} onClose={onClose} />
);
export const importDialog = (): ReactElement => <ImportDialog onAdded={showList} />;
export const listDialog = (): ReactElement => (
  <ListDialog
    onAdd={() => openOverlay(importDialog())}
    onEdit={(address) => openOverlay(followDialog(address, showList))}
  />
);
