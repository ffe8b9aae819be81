import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type FollowedWallet, walletNameSchema } from "../../../protocol/market/followed";
import { followedQuery, followWallets, unfollowWallet } from "../../services/followed";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { Alert } from "../../ui/feedback/Alert";
import { Field } from "../../ui/forms/Field";
import { Toggle } from "../../ui/forms/Toggle";
import { mono } from "../../ui/styles/text.css";

interface Props {
  address: string;
  onClose: () => void;
}

/** Follows one wallet, or changes how it is followed. */
export function FollowDialog({ address, onClose }: Props): ReactNode {
  const known = useQuery(followedQuery).data?.find((wallet) => wallet.address === address);
  // Only what was changed is sent, so a list that is still loading loses nothing.
  const [changed, setChanged] = useState<Partial<Pick<FollowedWallet, "name" | "alerts">>>({});
  const saving = useMutation({ mutationFn: (save: () => Promise<void>) => save(), onSuccess: onClose });
  const name = changed.name ?? known?.name ?? "";
  const fault = walletNameSchema.safeParse(name).error?.issues[0]?.message;
  function submit(): void {
    if (fault === undefined && !saving.isPending) saving.mutate(() => followWallets([{ address, ...changed }]));
  }
  return (
    <Dialog
      title={known ? "Followed wallet" : "Follow wallet"}
      description={<span className={mono}>{address}</span>}
      onClose={onClose}
      onSubmit={submit}
      footer={
        <>
          {known && <Button onClick={() => saving.mutate(() => unfollowWallet(address))}>Unfollow</Button>}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary">
            {known ? "Save" : "Follow"}
          </Button>
        </>
      }
    >
      {saving.error && <Alert>{saving.error.message}</Alert>}
      {known?.blind && <Alert look="warning">{known.blind}</Alert>}
      <Field
        label="Name"
        autoFocus
        value={name}
        hint="It is shown on the wallet's trades, and a rule can use it."
        error={fault && `The name ${fault}.`}
        onChange={(typed) => setChanged({ ...changed, name: typed })}
      />
      <Toggle
        label="Alert when it trades"
        checked={changed.alerts ?? known?.alerts ?? false}
        onChange={(alerts) => setChanged({ ...changed, alerts })}
      />
    </Dialog>
  );
}
