import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import { MOST_SMART_ACCOUNTS } from "../../../protocol/posts/followers";
import { type AccountName, MOST_WATCHED } from "../../../protocol/posts/sources";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { Alert } from "../../ui/feedback/Alert";
import { Choice } from "../../ui/forms/Select";
import { toast } from "../../ui/toasts/toast";
import { previewOf } from "./import/preview";
import { ImportForm } from "./ImportForm";
import { ImportPreview } from "./ImportPreview";
import { isNotFound, onX, search$, type View, written } from "./lists";
import { useIsPractice } from "./parts";
import { addWatched, changeSmart, describeAccounts, followersQuery } from "./requests";
import { watchedQuery } from "../../services/watched";
import * as css from "./sources.css";
import { type Import, useImport } from "./use-import";
import { many, NETWORKS } from "./labels";

const ONLY_MADE_UP = "In practice, only the made-up accounts exist, such as @practice_orbitworks.";

const DESTINATIONS = {
  watched: {
    title: "Watch accounts",
    description: "Paste handles or profile links from X and Bluesky, or cells from a spreadsheet.",
    placeholder: "@name, https://x.com/name, name.bsky.social",
    capacity: MOST_WATCHED,
    onlyX: false,
    add: addWatched,
  },
  smart: {
    title: "Add smart accounts",
    description: "Paste X handles or profile links. Adding them costs nothing: the crawl states its price first.",
    placeholder: "@name, https://x.com/name",
    capacity: MOST_SMART_ACCOUNTS,
    onlyX: true,
    add: (accounts: AccountName[]) => changeSmart("add", accounts),
  },
};

const lineOf = (account: AccountName): [string, string] => [written(account), NETWORKS[account.network]];

function Chooser({ list }: { list: Import }): ReactNode {
  const { tables, table, sheet, column, choose } = list;
  if (!table) return null;
  const { reach } = table;
  const found = reach === "every cell" ? "Every cell" : reach.map(({ label }) => label).join(", ") || "Choose one…";
  const isTable = (table.body.length > 1 && table.columns.length > 1) || reach !== "every cell";
  const columns = table.columns.map(({ index, label }) => [String(index), `Only ${label}`] as const);
  const everyCell = reach === "every cell" ? [] : [["all", "Every cell"] as const];
  if (!isTable && tables.length < 2) return null;
  return (
    <div className={css.choices}>
      {tables.length > 1 && (
        <Choice
          label="Sheet"
          value={sheet}
          options={tables.map(({ name }, at) => [String(at), name])}
          onChange={(next) => choose({ sheet: next, column: "" })}
        />
      )}
      {isTable && (
        <Choice
          label="Column with the accounts"
          value={column}
          options={[["", found], ...columns, ...everyCell]}
          onChange={(next) => choose({ sheet, column: next })}
        />
      )}
    </div>
  );
}

export function AddDialog({ view }: { view: View }): ReactNode {
  const { title, description, placeholder, capacity, onlyX, add } = DESTINATIONS[view];
  const watched = useQuery(watchedQuery).data;
  const smart = useQuery(followersQuery).data?.accounts;
  const practice = useIsPractice();
  const list = useImport();
  const preview = useMemo(() => {
    const present = (onlyX ? smart?.map(onX) : watched) ?? [];
    const notFound = onlyX ? [] : watched?.filter(isNotFound);
    return previewOf(list.findings, { present, notFound, capacity, onlyX });
  }, [list.findings, watched, smart, capacity, onlyX]);

  const adding = useMutation({
    mutationFn: add,
    onSuccess(_, accounts) {
      closeOverlay();
      search$.set("");
      toast.success(`Added ${describeAccounts(accounts)}`, { id: "watched" });
    },
  });
  const count = preview.added.length;

  return (
    <ImportForm
      title={title}
      description={practice ? `${description} ${ONLY_MADE_UP}` : description}
      label="Accounts"
      placeholder={placeholder}
      fileKinds=".csv, .xlsx or .txt"
      input={list}
      toAdd={count > 0 ? many(count, "account") : null}
      isAdding={adding.isPending}
      problem={adding.error?.message}
      onAdd={() => adding.mutate(preview.added)}
    >
      <Chooser list={list} />
      {list.file && !list.table && <Alert look="warning">{list.file.name} is empty.</Alert>}
      {list.table && list.findings.length === 0 && (
        <Alert look="warning">It is not clear which column holds the accounts. Choose it above.</Alert>
      )}
      {list.findings.length > 0 && <ImportPreview preview={preview} lineOf={lineOf} />}
    </ImportForm>
  );
}
