import type { Command } from "../command";

export interface HelpRow {
  command: Command;
  title: string;
  keys: readonly string[];
}

const NUMBERED = /\.([1-9])$/;

/** Commands that differ only in a digit, such as "Go to position 3" on "g 3", share the row of the first. */
export function foldNumbered(rows: HelpRow[]): HelpRow[] {
  const folded: { row: HelpRow; last: number }[] = [];
  const numbered = ({ title, keys }: HelpRow, digits: string): Pick<HelpRow, "title" | "keys"> => ({
    title: title.replace(/1$/, digits),
    keys: keys.map((binding) => binding.replace(/1$/, digits)),
  });
  for (const row of rows) {
    const number = Number(NUMBERED.exec(row.command.id)?.[1]);
    const run = folded.at(-1);
    const expected = run?.last === number - 1 ? numbered(run.row, String(number)) : undefined;
    if (run && expected?.title === row.title && expected.keys.join() === row.keys.join()) run.last = number;
    else folded.push({ row, last: 1 });
  }
  return folded.map(({ row, last }) => (last > 1 ? { ...row, ...numbered(row, `1–${last}`) } : row));
}
