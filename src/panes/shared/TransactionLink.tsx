import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { shortAddress } from "../../../protocol/solana/address";
import { instanceQuery } from "../../services/queries";
import { classes } from "../../ui/styles/classes";
import { OutLink } from "../../ui/controls/OutLink";
import { link, mono } from "../../ui/styles/text.css";

/** No explorer knows the practice net, so there it is plain text. */
export function TransactionLink({ signature }: { signature: string }): ReactNode {
  if (useQuery(instanceQuery).data?.mode !== "live") return <span className={mono}>{shortAddress(signature)}</span>;
  return (
    <OutLink href={`https://solscan.io/tx/${signature}`} className={classes(link, mono)}>
      {shortAddress(signature)}
    </OutLink>
  );
}
