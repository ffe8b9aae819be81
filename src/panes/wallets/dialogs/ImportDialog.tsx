import { type ReactNode, useMemo, useState } from "react";
import { readSecretKey } from "../../../../protocol/solana/secret-key";
import { Field } from "../../../ui/forms/Field";
import { mono } from "../../../ui/styles/text.css";
import { toast } from "../../../ui/toasts/toast";
import { useAddWallet } from "./sealed-keys";
import { useNameField } from "./use-name-field";
import { WalletDialog } from "./WalletDialog";

export function ImportDialog(): ReactNode {
  const { name, isUsable, field } = useNameField();
  const [key, setKey] = useState("");
  const [refusedKey, setRefusedKey] = useState<string>();
  const { value: keypair, error } = useMemo(() => readSecretKey(key), [key]);
  const add = useAddWallet();

  function submit(): void {
    if (keypair) return add.mutate({ name, keypair });
    setRefusedKey(key);
    toast.error("Invalid private key", { description: "The private key you entered is not valid." });
  }

  return (
    <WalletDialog
      title="Import Wallet"
      description="Your private key will be encrypted before being sent to the server."
      request={add}
      submit="Import Wallet"
      submitting="Importing..."
      ready={isUsable && key.trim() !== ""}
      onSubmit={submit}
    >
      {field}
      <Field
        label="Private Key"
        type="password"
        value={key}
        onChange={setKey}
        error={key === refusedKey ? error : undefined}
        hint={
          keypair ? (
            <>
              Address: <span className={mono}>{keypair.publicKey.toBase58()}</span>
            </>
          ) : (
            "Base58, as wallet apps export it, or the 64 numbers of a keypair file."
          )
        }
      />
    </WalletDialog>
  );
}
