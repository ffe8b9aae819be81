import type { ReactNode } from "react";
import { LONGEST_WALLET_NAME } from "../../../../protocol/wallets/wallet";
import { Field } from "../../../ui/forms/Field";

export function NameField({ name, onChange }: { name: string; onChange: (name: string) => void }): ReactNode {
  return <Field label="Wallet Name" value={name} maxLength={LONGEST_WALLET_NAME} onChange={onChange} />;
}
