import { useMutation, useQuery } from "@tanstack/react-query";
import { FileUp } from "lucide-react";
import { type DragEvent, type KeyboardEvent, type ReactNode, useMemo, useRef } from "react";
import { MOST_SMART_ACCOUNTS } from "../../../protocol/posts/followers";
import { type AccountName, MOST_WATCHED } from "../../../protocol/posts/sources";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { Choice } from "../../ui/forms/Select";
import { classes } from "../../ui/styles/classes";
import { Dialog } from "../../ui/dialogs/Dialog";
import { Keys } from "../../ui/controls/Keys";
import { row, stack } from "../../ui/styles/layout.css";
import { clipped, muted } from "../../ui/styles/text.css";
import { toast } from "../../ui/toasts/toast";
import { previewOf } from "./import/preview";
import { ImportPreview } from "./ImportPreview";
import { isNotFound, onX, search$, type View } from "./lists";
import { useIsPractice } from "./parts";
import { addWatched, changeSmart, describeAccounts, followersQuery } from "./requests";
import { watchedQuery } from "../../services/watched";
import * as css from "./sources.css";
import { type Import, useImport } from "./use-import";
import { many } from "./labels";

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
  const picker = useRef<HTMLInputElement>(null);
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
  const ready = preview.added.length > 0;
  const submit = (): void => {
    if (ready && !adding.isPending) adding.mutate(preview.added);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    submit();
  };
  const onDrop = (event: DragEvent): void => {
    if (event.dataTransfer.files.length > 0) event.preventDefault();
    list.open(event.dataTransfer.files[0]);
  };
  const problem = list.error ?? adding.error?.message;

  return (
    <Dialog
      title={title}
      description={practice ? `${description} ${ONLY_MADE_UP}` : description}
      width={600}
      onClose={closeOverlay}
      onSubmit={submit}
      footer={
        <>
          <Button onClick={closeOverlay}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!ready} aria-disabled={!ready || adding.isPending}>
            {adding.isPending ? "Adding..." : ready ? `Add ${many(preview.added.length, "account")}` : "Add"}
            <span className={css.keyHint} aria-hidden>
              <Keys binding="mod+enter" />
            </span>
          </Button>
        </>
      }
    >
      <div
        className={classes(stack, css.importBody)}
        onKeyDown={onKeyDown}
        onDragOver={(event) => event.preventDefault()}
        onDrop={onDrop}
      >
        <textarea
          className={css.pasted}
          aria-label="Accounts"
          placeholder={placeholder}
          spellCheck={false}
          autoCapitalize="none"
          value={list.text}
          onChange={({ target }) => list.type(target.value)}
        />
        <div className={row}>
          <Button scale="small" onClick={() => picker.current?.click()}>
            <FileUp size={13} /> Choose a file
          </Button>
          <span className={classes(clipped, !list.file && muted)}>
            {list.file?.name ?? "or drop one: .csv, .xlsx or .txt"}
          </span>
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ target }) => {
              list.open(target.files?.[0]);
              // So that the same file can be chosen again once it has been mended.
              target.value = "";
            }}
          />
        </div>
        {problem !== undefined && <Alert>{problem}</Alert>}
        <Chooser list={list} />
        {list.file && !list.table && <Alert look="warning">{list.file.name} is empty.</Alert>}
        {list.table && list.findings.length === 0 && (
          <Alert look="warning">It is not clear which column holds the accounts. Choose it above.</Alert>
        )}
        {list.findings.length > 0 && <ImportPreview preview={preview} />}
      </div>
    </Dialog>
  );
}
