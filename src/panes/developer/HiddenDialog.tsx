import { useValue } from "@legendapp/state/react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useRef } from "react";
import type { HiddenNames } from "../../../protocol/market/developer";
import type { Hidden } from "../../../protocol/market/hidden";
import { shortAddress } from "../../../protocol/solana/address";
import { api } from "../../services/api";
import { saveSettings } from "../../services/account/settings";
import { notLoaded, settings$ } from "../../state/account";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { plain } from "../../ui/display/format";
import { Alert } from "../../ui/feedback/Alert";
import { classes } from "../../ui/styles/classes";
import { grow } from "../../ui/styles/layout.css";
import * as text from "../../ui/styles/text.css";
import * as css from "./Developer.css";

const TITLES: Record<keyof Hidden, string> = { developers: "Developers", coins: "Coins" };

interface ListProps {
  list: keyof Hidden;
  addresses: string[];
  names: HiddenNames | undefined;
  restore: (address: string) => void;
}

function HiddenList({ list, addresses, names, restore }: ListProps): ReactNode {
  const symbols = new Map(names?.[list].map(({ address, symbol }) => [address, symbol && plain(symbol).toUpperCase()]));
  return (
    <section>
      <h3 className={text.strong}>{TITLES[list]}</h3>
      {addresses.length === 0 && <p className={text.muted}>None.</p>}
      <ul className={css.hiddenList} aria-label={TITLES[list]}>
        {addresses.toReversed().map((address) => (
          <li key={address} className={css.hiddenRow}>
            <span className={text.mono} title={address}>
              {shortAddress(address)}
            </span>
            <span className={classes(grow, text.clipped)}>
              {list === "developers" && symbols.get(address) && <span className={text.muted}>launched </span>}
              {symbols.get(address)}
            </span>
            <Button scale="small" aria-label={`Restore ${shortAddress(address)}`} onClick={() => restore(address)}>
              Restore
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function HiddenDialog(): ReactNode {
  const hidden = useValue(() => settings$.get()?.hidden);
  // The addresses are enough to restore by, so a failure only leaves the symbols out.
  const { data: names } = useQuery({
    queryKey: ["hidden"],
    queryFn: () => api<HiddenNames>("/hidden"),
    gcTime: 0,
  });
  const { mutate: save, error } = useMutation({ mutationFn: saveSettings });
  const close = useRef<HTMLButtonElement>(null);
  function restore(list: keyof Hidden, address: string): void {
    // The pressed button is about to go, and would take the focus with it.
    const row = document.activeElement?.closest("li");
    ((row?.nextElementSibling ?? row?.previousElementSibling)?.querySelector("button") ?? close.current)?.focus();
    save({ hidden: { [list]: { remove: [address] } } });
  }
  return (
    <Dialog
      title="Hidden coins and developers"
      description="They are left out of the live lists and of posts' coins, unless you hold them."
      onClose={closeOverlay}
      footer={
        <Button ref={close} autoFocus onClick={closeOverlay}>
          Close
        </Button>
      }
    >
      {error && <Alert title="Could not restore it">{error.message}</Alert>}
      {!hidden && <p className={text.muted}>{notLoaded("settings")}</p>}
      {hidden &&
        (["developers", "coins"] as const).map((list) => (
          <HiddenList
            key={list}
            list={list}
            addresses={hidden[list]}
            names={names}
            restore={(one) => restore(list, one)}
          />
        ))}
    </Dialog>
  );
}
