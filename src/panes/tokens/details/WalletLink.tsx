import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { shortAddress } from "../../../../protocol/solana/address";
import type { Holder } from "../../../../protocol/market/coin-detail";
import { followedWallet } from "../../../state/followed";
import { OutLink } from "../../../ui/controls/OutLink";
import { classes } from "../../../ui/styles/classes";
import * as text from "../../../ui/styles/text.css";
import * as css from "./WalletLink.css";

interface Props extends Pick<Holder, "address"> {
  role?: Holder["role"];
  /** A role takes the place of the address. */
  brief?: boolean;
  tabIndex?: number;
}

export function WalletLink({ address, role, brief, tabIndex }: Props): ReactNode {
  const name = useValue(() => followedWallet(address)?.name);
  return (
    <OutLink href={`https://solscan.io/account/${address}`} className={css.wallet} title={address} tabIndex={tabIndex}>
      {name && <span className={css.followed}>{name} </span>}
      {!(brief && (role || name)) && (
        <span className={classes(text.mono, name === "" && css.followed)}>{shortAddress(address)}</span>
      )}{" "}
      {role && <span className={css.role}>{role}</span>}
    </OutLink>
  );
}
