import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { shortAddress } from "../../../../protocol/solana/address";
import { ARCHIVE_DAYS } from "../../../../protocol/wallets/limits";
import { api } from "../../../services/api";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { Alert } from "../../../ui/feedback/Alert";
import { Button } from "../../../ui/controls/Button";
import { day } from "../../../ui/display/day";
import { Dialog } from "../../../ui/dialogs/Dialog";
import { Empty } from "../../../ui/feedback/Empty";
import { grow, row } from "../../../ui/styles/layout.css";
import { Spinner } from "../../../ui/feedback/Spinner";
import { clipped, label } from "../../../ui/styles/text.css";
import { toast } from "../../../ui/toasts/toast";
import { archiveQuery, refreshWallets } from "../requests";

export function ArchiveDialog(): ReactNode {
  const { data: wallets, error, isPending } = useQuery(archiveQuery);
  const restore = useMutation({
    mutationFn: (id: string) =>
      api(`/wallets/${id}/restore`, { method: "POST", failure: "Failed to restore the wallet" }),
    onSuccess() {
      closeOverlay();
      refreshWallets();
      toast.success("Wallet restored", {
        description: "It has no strategy, stops or resting orders until you set them.",
      });
    },
  });
  const problem = error ?? restore.error;
  return (
    <Dialog
      title="Deleted Wallets"
      description={`A deleted wallet's encrypted key is kept for ${ARCHIVE_DAYS} days, and then erased.`}
      onClose={closeOverlay}
      footer={<Button onClick={closeOverlay}>Close</Button>}
    >
      {isPending && <Spinner />}
      {wallets?.length === 0 && <Empty title="Nothing to restore" />}
      {wallets?.map(({ id, walletName, walletAddress, erasedAt }) => (
        <div key={id} className={row}>
          <div className={grow}>
            <p className={clipped}>{walletName}</p>
            <p className={label}>
              {shortAddress(walletAddress)} · kept until {day(erasedAt)}
            </p>
          </div>
          <Button aria-label={`Restore ${walletName}`} onClick={() => restore.isPending || restore.mutate(id)}>
            Restore
          </Button>
        </div>
      ))}
      {problem && <Alert>{problem.message}</Alert>}
    </Dialog>
  );
}
