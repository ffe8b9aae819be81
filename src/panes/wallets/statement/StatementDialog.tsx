import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { shortAddress } from "../../../../protocol/solana/address";
import { SOL_DECIMALS, sum, toDecimalText } from "../../../../protocol/solana/money";
import type { StatementEntry } from "../../../../protocol/wallets/statement";
import type { Wallet } from "../../../../protocol/wallets/wallet";
import { api } from "../../../services/api";
import { instanceQuery } from "../../../services/queries";
import { nameOf } from "../../../state/account";
import { Button } from "../../../ui/controls/Button";
import { Dialog } from "../../../ui/dialogs/Dialog";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { day } from "../../../ui/display/day";
import { clockTime, counted, plain } from "../../../ui/display/format";
import { Alert } from "../../../ui/feedback/Alert";
import { Empty } from "../../../ui/feedback/Empty";
import { Spinner } from "../../../ui/feedback/Spinner";
import { saveFile } from "../../../ui/save-file";
import { label, muted } from "../../../ui/styles/text.css";
import { dayOf } from "../../orders/filter";
import { LoadFailureBar } from "../../shared/LoadFailureBar";
import { TransactionLink } from "../../shared/TransactionLink";
import { statementCsv } from "./csv";
import * as css from "./statement.css";

const MOST_SHOWN = 200;
const KINDS: Record<StatementEntry["kind"], string> = {
  buy: "Buy",
  sell: "Sell",
  rentRecovery: "Rent recovery",
  withdrawal: "Withdrawal",
  planPayment: "Plan payment",
  failed: "Failed, fee paid",
};

/** With all nine decimals, so that the column lines up and can be added by hand. */
function change(amount: bigint): string {
  const [whole = "0", fraction = ""] = toDecimalText(amount < 0n ? -amount : amount, SOL_DECIMALS).split(".");
  return `${amount < 0n ? "−" : "+"}${whole}.${fraction.padEnd(SOL_DECIMALS, "0")}`;
}

function Row({ entry, paper }: { entry: StatementEntry; paper: boolean }): ReactNode {
  const { settledAt, kind, cashbackLamports, symbol, mint, signature, estimated, changeLamports } = entry;
  return (
    <tr>
      <td className={muted}>
        {day(settledAt)} {clockTime(settledAt)}
      </td>
      <td className={css.kind}>
        {cashbackLamports === "0" ? KINDS[kind] : "Rent and cashback"}
        {mint && ` · ${plain(symbol ?? shortAddress(mint))}`}
      </td>
      <td className={css.wide}>{paper ? "Paper" : <TransactionLink signature={signature} />}</td>
      <td>
        {estimated && "≈ "}
        {change(BigInt(changeLamports))}
      </td>
    </tr>
  );
}

function Entries({ entries, paper }: { entries: StatementEntry[]; paper: boolean }): ReactNode {
  if (entries.length === 0) return <Empty title="No transactions yet" />;
  const newestFirst = entries.slice(-MOST_SHOWN).reverse();
  return (
    <>
      <div className={css.scroller} role="group" aria-label="Transactions" tabIndex={0}>
        <table className={css.table}>
          <thead>
            <tr>
              <th>Time</th>
              <th>Transaction</th>
              <th className={css.wide}>Signature</th>
              <th>Change, SOL</th>
            </tr>
          </thead>
          <tbody>
            {newestFirst.map((entry) => (
              <Row key={entry.signature} entry={entry} paper={paper} />
            ))}
          </tbody>
        </table>
      </div>
      <p className={css.total}>
        <span>Total of {counted(entries.length, "transaction")}</span>
        <span>{change(sum(entries.map(({ changeLamports }) => BigInt(changeLamports))))}</span>
      </p>
      {entries.length > MOST_SHOWN && <p className={label}>The latest {MOST_SHOWN} are shown. The CSV has them all.</p>}
      {entries.some(({ estimated }) => estimated) && (
        <Alert look="warning">The node could not give the transactions marked ≈, so their amounts are estimates.</Alert>
      )}
    </>
  );
}

export function StatementDialog({ wallet }: { wallet: Wallet }): ReactNode {
  const mode = useQuery(instanceQuery).data?.mode;
  const { data, error, isPending, dataUpdatedAt, refetch } = useQuery({
    queryKey: ["wallets", "statement", wallet.id],
    queryFn: () =>
      api<StatementEntry[]>(`/wallets/${wallet.id}/statement`, { failure: "Failed to fetch the statement" }),
    // Fetched at each opening, so that an earlier statement is never taken for this one.
    gcTime: 0,
    retry: 1,
  });
  const readAt = new Date(dataUpdatedAt);
  const save = (): void => {
    const name = `mintwire-${mode}-statement-${wallet.paper ? "paper" : wallet.walletAddress.slice(0, 8)}-${dayOf(readAt)}.csv`;
    saveFile(name, "text/csv", statementCsv(data ?? []));
  };
  const canSave = mode !== undefined && Boolean(data?.length);
  return (
    <Dialog
      width={680}
      title={`Statement of ${plain(nameOf(wallet))}`}
      description={
        wallet.paper
          ? "Every paper order that filled or paid a fee. None was sent to the chain."
          : `Every transaction that Mintwire sent for this wallet${data ? `, up to ${clockTime(readAt.toISOString())}` : ""}. Deposits, and what other apps sent, are not in it.`
      }
      onClose={closeOverlay}
      footer={
        <>
          <Button onClick={closeOverlay}>Close</Button>
          <Button autoFocus look="primary" aria-disabled={!canSave} onClick={() => canSave && save()}>
            Export CSV
          </Button>
        </>
      }
    >
      {isPending && <Spinner>Loading the statement...</Spinner>}
      {error && <LoadFailureBar title="Error loading the statement" cause={error.message} onRetry={refetch} />}
      {data && <Entries entries={data} paper={wallet.paper} />}
    </Dialog>
  );
}
