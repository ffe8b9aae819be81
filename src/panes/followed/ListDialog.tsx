import { useMutation, useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { type FollowedWallet, MOST_FOLLOWED } from "../../../protocol/market/followed";
import { shortAddress } from "../../../protocol/solana/address";
import { fold } from "../../../protocol/text/fold";
import { closeThen } from "../../commands/palette/session";
import { bindingOf } from "../../commands/registry";
import { writeRule } from "../../commands/rule-line/write-rule";
import { strokeOf } from "../../commands/strokes";
import { followedQuery, followWallets, unfollowWallet } from "../../services/followed";
import { Button } from "../../ui/controls/Button";
import { chip } from "../../ui/controls/controls.css";
import { Dialog } from "../../ui/dialogs/Dialog";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { Alert } from "../../ui/feedback/Alert";
import { Field } from "../../ui/forms/Field";
import { classes } from "../../ui/styles/classes";
import { grow } from "../../ui/styles/layout.css";
import * as text from "../../ui/styles/text.css";
import { hiddenList, hiddenRow } from "../developer/Developer.css";

interface Props {
  onAdd: () => void;
  onEdit: (address: string) => void;
}

export function ListDialog({ onAdd, onEdit }: Props): ReactNode {
  const { data: wallets, error: loadError } = useQuery(followedQuery);
  const { mutate: save, error } = useMutation({ mutationFn: (change: () => Promise<void>) => change() });
  const [search, setSearch] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const shown = wallets?.filter(({ name, address }) => fold(`${name} ${address}`).includes(fold(search))).toReversed();

  function remove(address: string): void {
    // The pressed button is about to go, and would take the focus with it.
    field.current?.focus();
    save(() => unfollowWallet(address));
  }

  function rowOf({ address, name, alerts, blind }: FollowedWallet): ReactNode {
    const called = name || shortAddress(address);
    const copy = (): void => closeThen(() => writeRule(`wallet ${address}`));
    function onKeyDown(event: KeyboardEvent): void {
      if (strokeOf(event.nativeEvent) !== bindingOf("developer.writeRule")) return;
      // Otherwise the letter would be typed into the palette.
      event.preventDefault();
      copy();
    }
    return (
      <li key={address} className={hiddenRow} onKeyDown={onKeyDown}>
        <span className={text.mono} title={address}>
          {shortAddress(address)}
        </span>
        <span className={classes(grow, text.clipped)}>{name}</span>
        {blind && (
          <span className={chip({ look: "notice" })} title={blind}>
            Not heard
          </span>
        )}
        <label className={chip({ look: alerts ? "accent" : "plain" })}>
          <input
            type="checkbox"
            aria-label={`Alerts for ${called}`}
            checked={alerts}
            onChange={() => save(() => followWallets([{ address, alerts: !alerts }]))}
          />
          Alerts
        </label>
        <Button scale="small" aria-label={`Write a rule for ${called}`} onClick={copy}>
          Rule
        </Button>
        <Button scale="small" aria-label={`Rename ${called}`} onClick={() => onEdit(address)}>
          Rename
        </Button>
        <Button scale="small" aria-label={`Unfollow ${called}`} onClick={() => remove(address)}>
          Unfollow
        </Button>
      </li>
    );
  }

  return (
    <Dialog
      title="Followed wallets"
      description={`${wallets ? `${wallets.length} of ${MOST_FOLLOWED}. ` : ""}A rule goes on if its wallet is renamed or unfollowed.`}
      width={600}
      onClose={closeOverlay}
      footer={
        <>
          <Button onClick={closeOverlay}>Close</Button>
          <Button look="primary" onClick={onAdd}>
            Paste or import
          </Button>
        </>
      }
    >
      {(error ?? loadError) && <Alert>{(error ?? loadError)?.message}</Alert>}
      <Field
        ref={field}
        label="Find"
        labelHidden
        placeholder="Find a name or an address"
        value={search}
        onChange={setSearch}
      />
      {shown?.length === 0 && <p className={text.muted}>{search ? "None matches." : "You follow no wallet yet."}</p>}
      <ul className={hiddenList} aria-label="Followed wallets">
        {shown?.map(rowOf)}
      </ul>
    </Dialog>
  );
}
