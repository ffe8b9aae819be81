import { useValue } from "@legendapp/state/react";
import { type ReactNode, useState } from "react";
import { LONGEST_WALLET_NAME } from "../../../../protocol/wallets/limits";
import { wallets$ } from "../../../state/account";
import { Field } from "../../../ui/forms/Field";
import { whyNameIsTaken } from "../../shared/name-taken";
import { useFirst } from "../../shared/use-first";

export function useNameField(present?: string, suggested = ""): { name: string; isUsable: boolean; field: ReactNode } {
  const [name, setName] = useState(present ?? suggested);
  // Read once, since the list gains this very wallet a moment before the dialog closes.
  const names = useFirst(useValue(() => wallets$.get())?.map(({ walletName }) => walletName));
  const error = names && whyNameIsTaken("wallet", name, names, present);
  return {
    name,
    isUsable: name.trim() !== "" && error === undefined,
    field: <Field label="Wallet Name" value={name} maxLength={LONGEST_WALLET_NAME} error={error} onChange={setName} />,
  };
}
