import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import usual from "../../vitest.config.ts";

const FAILOVER = "tests/cluster/failover.test.ts";
/** The folders whose tests reach the store and the API. They get PostgreSQL from tests/support/test-database.ts. */
const ON_POSTGRES =
  "{access,alerts,api,automation,billing,cluster,followers,history,inbox,journal,paper,rules,settings,trading,wallets}";
/** These use no database, or are about SQLite's file. */
const NOT_ON_POSTGRES = [
  "*/decide-*",
  "access/owner-link-command",
  "alerts/alert-line",
  "api/long-lists",
  "journal/result-series",
  "rules/{parse,terminal}",
  "settings/typed",
  "trading/ledger",
  "wallets/{live,secret-key}",
];

export default defineConfig({
  ...usual,
  root: fileURLToPath(new URL("../..", import.meta.url)),
  test: {
    ...usual.test,
    globalSetup: fileURLToPath(new URL("support/global-setup.ts", import.meta.url)),
    projects: [
      {
        name: "postgres",
        include: [`tests/${ON_POSTGRES}/*.test.ts`, "tests/market/developers.test.ts"],
        exclude: [FAILOVER, ...NOT_ON_POSTGRES.map((name) => `tests/${name}.test.ts`)],
      },
      // Last and alone, since it is held to real time.
      { name: "failover", include: [FAILOVER], sequence: { groupOrder: 1 } },
    ].map((project) => ({ ...usual, test: { ...usual.test, exclude: [], ...project } })),
  },
});
