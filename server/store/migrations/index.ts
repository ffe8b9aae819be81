import type { Migration } from "kysely";
import * as trading from "./001-trading";

/** They run in the order of their names. A released one never changes. */
export const migrations: Record<string, Migration> = {
  "001-trading": trading,
};
