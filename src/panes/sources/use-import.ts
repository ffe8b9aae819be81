import { useMemo, useRef, useState } from "react";
import { messageOf } from "../../../protocol/base/errors";
import { readSheets, type Sheet } from "./import/file";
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

export interface Import extends Input, Choices {
  tables: Table[];
  table: Table | undefined;
  findings: Finding[];
  type: (text: string) => void;
  open: (file: File | undefined) => void;
  choose: (choices: Choices) => void;
}

const AS_FOUND = { sheet: "0", column: "" };

/** Reads what was pasted or the file that was chosen, whichever came last. */
export function useImport(): Import {
  const [input, setInput] = useState<Input>({ text: "" });
  const [{ sheet, column }, choose] = useState<Choices>(AS_FOUND);
  const awaited = useRef<File>(undefined);

  const tables = useMemo(() => tablesOf(input.file?.sheets ?? [{ name: "", rows: rowsOfText(input.text) }]), [input]);
  const table = tables[Number(sheet)];
  const findings = useMemo(() => {
    if (!table) return [];
    const chosen = table.columns.filter(({ index }) => String(index) === column);
    return findAccounts(table, column === "all" ? "every cell" : chosen.length > 0 ? chosen : table.reach);
  }, [table, column]);

  function take(next: Input): void {
    awaited.current = undefined;
    setInput(next);
    choose(AS_FOUND);
  }
  function open(file: File | undefined): void {
    if (!file) return;
    awaited.current = file;
    readSheets(file).then(
      (sheets) => awaited.current === file && take({ text: "", file: { name: file.name, sheets } }),
      (error: unknown) => awaited.current === file && setInput((before) => ({ ...before, error: messageOf(error) })),
    );
  }
  return { ...input, sheet, column, tables, table, findings, type: (text) => take({ text }), open, choose };
}
