import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { type ReactNode, useState } from "react";
import { Alert } from "../../../ui/feedback/Alert";
import { CopyField } from "../../../ui/controls/CopyField";
import { label } from "../../../ui/styles/text.css";
import { useAddWallet } from "./sealed-keys";
import { useNameField } from "./use-name-field";
import { WalletDialog } from "./WalletDialog";

export function CreateDialog(): ReactNode {
  const [keypair] = useState(() => Keypair.generate());
  const { name, isUsable, field } = useNameField();
  const [copied, setCopied] = useState(false);
  const add = useAddWallet();
  return (
    <WalletDialog
      title="Create New Wallet"
      request={add}
      submit="I've Saved the Private Key"
      submitting="Saving..."
      ready={copied && isUsable}
      onSubmit={() => add.mutate({ name, keypair })}
    >
      <Alert look="warning">
        Please copy and save this private key in a secure location. It will never be shown again. If lost, you cannot
        recover your wallet.
      </Alert>
      {field}
      <CopyField label="Public Key (Address)" text={keypair.publicKey.toBase58()} plain />
      <CopyField label="Private Key" text={bs58.encode(keypair.secretKey)} onCopied={() => setCopied(true)} />
      <p className={label}>Name the wallet and copy its private key to go on.</p>
    </WalletDialog>
  );
}
