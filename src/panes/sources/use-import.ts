import { useMemo, useRef, useState } from "react";
import { messageOf } from "../../../protocol/base/errors";
import { OF_HANDLES, type Reading, readSheets, type Sheet } from "./import/file";
import { findAccounts, type Finding } from "./import/findings";
import { rowsOfText } from "./import/rows";
import { type Table, tablesOf } from "./import/table";

interface Input {
  text: string;
  file?: { name: string; sheets: Sheet[] };
  error?: string;
}

/** `column` is a column's index, "all", or blank for those that were found. */
interface Choices {
  sheet: string;
  column: string;
}

export interface ImportInput extends Input {
  type: (text: string) => void;
  open: (file: File | undefined) => void;
}

export interface Import extends ImportInput, Choices {
  tables: Table[];
  table: Table | undefined;
  findings: Finding[];
  choose: (choices: Choices) => void;
}

const AS_FOUND = { sheet: "0", column: "" };

/** What was pasted or the file that was chosen, whichever came last. */
export function useImportInput(reading: Reading, onNew?: () => void): ImportInput {
  const [input, setInput] = useState<Input>({ text: "" });
  const awaited = useRef<File>(undefined);
  function take(next: Input): void {
    awaited.current = undefined;
    setInput(next);
    onNew?.();
  }
  function open(file: File | undefined): void {
    if (!file) return;
    awaited.current = file;
    readSheets(file, reading).then(
      (sheets) => awaited.current === file && take({ text: "", file: { name: file.name, sheets } }),
      (error: unknown) => awaited.current === file && setInput((before) => ({ ...before, error: messageOf(error) })),
    );
  }
  return { ...input, type: (text) => take({ text }), open };
}

/** Finds the accounts in that. */
export function useImport(): Import {
  const [{ sheet, column }, choose] = useState<Choices>(AS_FOUND);
  const input = useImportInput(OF_HANDLES, () => choose(AS_FOUND));
  const { text, file } = input;

  const tables = useMemo(() => tablesOf(file?.sheets ?? [{ name: "", rows: rowsOfText(text) }]), [text, file]);
  const table = tables[Number(sheet)];
  const findings = useMemo(() => {
    if (!table) return [];
    const chosen = table.columns.filter(({ index }) => String(index) === column);
    return findAccounts(table, column === "all" ? "every cell" : chosen.length > 0 ? chosen : table.reach);
  }, [table, column]);

  return { ...input, sheet, column, tables, table, findings, choose };
}
