// Builds the last release, and records its surface and what it stores. From the root: tsx tests/released/record.ts
// It needs the git history and PostgreSQL. The tests need only the fixtures that it writes.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { vanillaExtractPlugin } from "@vanilla-extract/vite-plugin";
import Sqlite from "libsql";
import { createServer } from "vite";
import { buildRelease } from "../../bench/release";
import { searchPath, startPostgres } from "../cluster/support/servers";
import { callJson } from "../support/api-client";
import { startCommand, untilHealthy } from "../support/command";
import { tempFolder } from "../support/temp-folder";
import { MASTER_KEY, writeFixture } from "./fixtures";
import { recordUser } from "./record-user";
import { readSurface } from "./surface";

const root = fileURLToPath(buildRelease()!);
const built = join(root, "dist/cli/mintwire.js");
const folder = tempFolder();
const data = join(folder.path, "practice");
const env = { DATA_DIR: folder.path, PORT: "0" };
const run = (...args: string[]) =>
  execFileSync(process.execPath, [built, ...args], { cwd: folder.path, env, encoding: "utf8" });

// Vite loads the release's sources, since the browser's import their style sheets.
const vite = await createServer({
  root,
  configFile: false,
  plugins: [vanillaExtractPlugin()],
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
});
const load = (path: string) => vite.ssrLoadModule(`/${path}.ts`);
await load("src/commands/registry");
const terminalCommands = (await load("src/commands/bindings")).declared$.peek();

async function recordSurface({ url, netUrl }: { url: string; netUrl: string }) {
  const surface = await readSurface({
    url,
    netUrl,
    help: run("--help"),
    loadCommand: (name) => load(`cli/commands/${name}`),
    socket: await load("protocol/socket"),
    drillSchemas: (await load("practice/drills")).drillSchemas,
    settingNames: (await load("cli/all-settings")).settingNames(),
    terminalCommands,
  });
  const statuses = readFileSync(join(root, "protocol/errors.ts"), "utf8").matchAll(/"(.+)": (\d{3}),/g);
  const statusByCode = Object.fromEntries([...statuses].map(([, code, status]) => [code, Number(status)]));
  writeFixture("surface.json", JSON.stringify({ surface, statusByCode }));
}

/** A layout of every pane, and an unsaved change to a preset. */
async function makeLayouts() {
  const { PRESET_SHELF, changed, savedAs, toDocument } = await load("src/state/layout-shelf");
  const { PANE_IDS } = await load("src/state/layout-tree");
  const everyPane = {
    direction: "vertical",
    children: PANE_IDS.map((node) => ({ node, size: 100 / PANE_IDS.length })),
  };
  const shelf = savedAs(PRESET_SHELF, "Laptop", "Écran 👀", everyPane);
  return toDocument(changed(shelf, "Laptop", (layout) => ({ ...layout, draft: "chart" })));
}

/** With keys that were free in the release, and that later commands have as defaults. */
async function makeKeymap() {
  const { readKeymap } = await load("src/commands/keymap/keymap");
  const keys = { "trade.sell.50": ["g j"], "help.open": ["?", "shift+n"], "go.chart": ["alt+1"], "pane.maximise": [] };
  const lines = [
    { key: "alt+2", line: "buy 0.5 sl 25 tp 100:50 slip 15" },
    { key: "alt+s", line: "sell half at 30k" },
    // A ticker then, and a keyword since.
    { key: "alt+b", line: "buy 0.1 trail" },
  ];
  const { value, error } = readKeymap(JSON.stringify({ keys, lines }));
  if (error) throw new Error(error);
  return value;
}

const documents = { layouts: await makeLayouts(), keymap: await makeKeymap() };
mkdirSync(data);
writeFileSync(join(data, "master.key"), MASTER_KEY, { mode: 0o600 });
const postgres = await startPostgres();
const running: { stop(): Promise<unknown> }[] = [];
try {
  const practice = await startCommand(["--quiet"], env, /Open (\S+)\n[^]*drills on port (\d+)/, built);
  running.push(practice);
  const onSqlite = { url: practice.match[1]!, netUrl: `http://127.0.0.1:${practice.match[2]}` };
  await untilHealthy(onSqlite.url);
  await recordSurface(onSqlite);
  const trader = await callJson(`${onSqlite.url}/api/auth/practice`, "POST");
  writeFixture("sqlite-user.json", JSON.stringify(await recordUser(onSqlite, trader, documents)));
  writeFixture("backup.db", readFileSync(/Backed up to (.+)/.exec(run("backup", "--practice"))![1]!));

  // A live server on PostgreSQL trades on the same net, so that one saved net serves both tests.
  const { netUrl } = onSqlite;
  const settings = { ...(await callJson(`${netUrl}/drill/env`)).body, ...env, MASTER_KEY, DATABASE_URL: postgres.url };
  const live = await startCommand(["--live"], settings, /(\S+)\/login\?owner=(\S+)\n/, built);
  running.unshift(live);
  const [, url = "", token] = live.match;
  await untilHealthy(url);
  const owner = await callJson(`${url}/api/auth/owner`, "POST", { token });
  writeFixture("postgres-user.json", JSON.stringify(await recordUser({ url, netUrl }, owner, documents)));
  for (const command of running) await command.stop();

  const dump = execFileSync("pg_dump", ["--no-owner", "--inserts", postgres.url], { env: { PATH: searchPath() } });
  // Lines that start with a backslash are for psql, and the test sends the dump as one query.
  writeFixture("postgres.sql", String(dump).replace(/^\\.*\n/gm, ""));
  writeFixture("mintwire.db", readFileSync(join(data, "mintwire.db")));
  // The net's write-ahead log holds every earlier state too, and is many times the size.
  new Sqlite(join(data, "practice-net.db")).exec(`vacuum into '${join(data, "compact.db")}'`);
  writeFixture("practice-net.db", readFileSync(join(data, "compact.db")));
} finally {
  for (const command of running) await command.stop();
  await Promise.all([postgres.remove(), vite.close()]);
  folder.remove();
}
