import type { ReactNode } from "react";
import { Button } from "../controls/Button";
import { Dialog } from "./Dialog";

interface Props {
  title: string;
  action: string;
  children: ReactNode;
  onConfirm: () => void;
  onClose: () => void;
}

/** Cancel has the focus, so one Enter too many spends nothing. */
export function Confirm({ title, action, children, onConfirm, onClose }: Props): ReactNode {
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button look="danger" onClick={onConfirm}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} footer={footer} onClose={onClose}>
      {children}
    </Dialog>
  );
}
