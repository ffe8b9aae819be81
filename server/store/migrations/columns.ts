import type { ColumnDefinitionBuilder, CreateTableBuilder } from "kysely";

export const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

/** Adds text columns. A name that ends in "?" may be null. */
export function texts(
  ...names: string[]
): (table: CreateTableBuilder<string, string>) => CreateTableBuilder<string, string> {
  return (table) =>
    names.reduce(
      (built, name) =>
        name.endsWith("?") ? built.addColumn(name.slice(0, -1), "text") : built.addColumn(name, "text", required),
      table,
    );
}
