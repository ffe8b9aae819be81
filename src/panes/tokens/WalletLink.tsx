import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { shortAddress } from "../../../protocol/solana/address";
import type { Holder } from "../../../protocol/market/coin-detail";
import { followedName, followedWallet } from "../../state/followed";
import { OutLink } from "../../ui/controls/OutLink";
import * as text from "../../ui/styles/text.css";
import * as css from "./WalletLink.css";

interface Props extends Pick<Holder, "address"> {
  role?: Holder["role"];
  /** A role takes the place of the address. */
  brief?: boolean;
  tabIndex?: number;
}

export function WalletLink({ address, role, brief, tabIndex }: Props): ReactNode {
  const followed = useValue(() => followedWallet(address) && followedName(address));
  return (
    <OutLink href={`https://solscan.io/account/${address}`} className={css.wallet} title={address} tabIndex={tabIndex}>
      {followed === undefined ? (
        !(brief && role) && <span className={text.mono}>{shortAddress(address)}</span>
      ) : (
        <span className={css.followed}>{followed}</span>
      )}{" "}
      {role && <span className={css.role}>{role}</span>}
    </OutLink>
  );
}
