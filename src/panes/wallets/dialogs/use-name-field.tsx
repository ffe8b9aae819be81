import { type ReactNode, useState } from "react";
import { LONGEST_WALLET_NAME } from "../../../../protocol/wallets/wallet";
import { wallets$ } from "../../../state/account";
import { Field } from "../../../ui/forms/Field";
import { whyNameIsTaken } from "../../shared/name-taken";

export function useNameField(present?: string): { name: string; isUsable: boolean; field: ReactNode } {
  const [name, setName] = useState(present ?? "");
  // Read once, since the list gains this very wallet a moment before the dialog closes.
  const [names] = useState(() => wallets$.peek()?.map(({ walletName }) => walletName) ?? []);
  const error = whyNameIsTaken("wallet", name, names, present);
  return {
    name,
    isUsable: name.trim() !== "" && error === undefined,
    field: <Field label="Wallet Name" value={name} maxLength={LONGEST_WALLET_NAME} error={error} onChange={setName} />,
  };
}
