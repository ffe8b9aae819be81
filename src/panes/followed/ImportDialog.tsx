import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import { messageOf } from "../../../protocol/base/errors";
import { shortAddress } from "../../../protocol/solana/address";
import { followedQuery, followWallets } from "../../services/followed";
import { counted } from "../../ui/display/format";
import { Alert } from "../../ui/feedback/Alert";
import { toast } from "../../ui/toasts/toast";
import { ImportForm } from "../sources/ImportForm";
import { ImportPreview } from "../sources/ImportPreview";
import { useImportInput } from "../sources/use-import";
import { type NamedWallet, previewOfWallets, rowsOfWallets } from "./read-wallets";

const READING = { what: "addresses", rowsOf: rowsOfWallets };
const lineOf = ({ address, name }: NamedWallet): [string, string] => [name || "No name", shortAddress(address)];

export function ImportDialog({ onAdded }: { onAdded: () => void }): ReactNode {
  const present = useQuery(followedQuery).data;
  const input = useImportInput(READING);
  const { text, file } = input;
  const { preview, fault } = useMemo(() => {
    try {
      const sheets = file?.sheets.map(({ rows }) => rows) ?? [rowsOfWallets(text)];
      const previews = sheets.map((rows) => previewOfWallets(rows, present ?? []));
      return { preview: previews.find(({ added }) => added.length > 0) ?? previews[0] };
    } catch (error) {
      return { fault: messageOf(error) };
    }
  }, [text, file, present]);
  const adding = useMutation({
    mutationFn: followWallets,
    onSuccess(_, wallets) {
      toast.success(`Following ${counted(wallets.length, "more wallet")}`, { id: "followed" });
      onAdded();
    },
  });
  const added = preview?.added ?? [];
  const isBlank = !preview || added.length + preview.already.length + preview.skipped.length === 0;
  return (
    <ImportForm
      title="Follow wallets"
      description="Paste addresses with their names, cells from a spreadsheet, or another terminal's export."
      label="Wallets"
      placeholder="address, name"
      fileKinds=".csv, .json, .xlsx or .txt"
      input={input}
      toAdd={added.length > 0 ? counted(added.length, "wallet") : null}
      isAdding={adding.isPending}
      problem={fault ?? adding.error?.message}
      onAdd={() => adding.mutate(added)}
    >
      {file && preview && isBlank && <Alert look="warning">{file.name} is empty.</Alert>}
      {!isBlank && <ImportPreview preview={preview} lineOf={lineOf} />}
    </ImportForm>
  );
}
