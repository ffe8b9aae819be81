import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { version } from "../../package.json";
import { engineProblems } from "../../scripts/engine-rules.js";
import { callJson, enterPractice } from "../support/api-client";
import { drillsAt, PATIENT_BUYS } from "../support/command";
import { tempFolder } from "../support/temp-folder";

const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
const QUICKLY = ["--prefer-offline", "--no-audit", "--no-fund"];

/** `npm run` passes on the checkout's own settings and tools, which a user's shell does not have. */
const usersShell = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_ENV|VITEST)/.test(name),
    ),
  ),
  PATH: process.env
    .PATH!.split(":")
    .filter((folder) => !folder.includes("node_modules/.bin"))
    .join(":"),
};

async function run(command: string, args: string[], cwd: string) {
  return (await promisify(execFile)(command, args, { cwd, env: usersShell, maxBuffer: Infinity })).stdout.trim();
}

function elsewhere() {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  // Users' folders have spaces in their names.
  const home = join(folder.path, "my home");
  mkdirSync(home);
  return { scratch: folder.path, home };
}

/** The lock file does not apply to a user's install, so it may hold other versions than the checkout does. */
function installedIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /node_modules\/(@[^/]+\/)?[^/]+\/package\.json$/.test(path))
    .map((path) => JSON.parse(readFileSync(join(folder, path), "utf8")));
}

async function expectItServes(command: string, home: string) {
  const installed = installedIn(home);
  expect(installed.map(({ name }) => name)).toContain("cookie");
  expect(engineProblems(installed)).toEqual([]);

  expect(await run(command, ["--version"], home)).toBe(version);
  expect(await run(command, ["--help"], home)).toContain("mintwire doctor");

  writeFileSync(join(home, ".env"), Buffer.from("\ufeffPORT=0\r\n", "utf16le"));
  const server = spawn(command, ["--quiet"], {
    cwd: home,
    detached: true,
    env: { PATH: usersShell.PATH, HOME: home, ...PATIENT_BUYS },
  });
  onTestFinished(() => void server.kill());
  let output = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (chunk) => (output += chunk));
  const ready = /Open (\S+)\n[^]*drills on port (\d+)/;
  await expect.poll(() => output).toMatch(ready);
  const [, url = "", netPort] = ready.exec(output)!;
  expect(url).not.toContain(":4747");
  await expect.poll(async () => (await callJson(`${url}/api/health`)).body.status).toBe("ok");

  const page = await (await fetch(`${url}/dashboard/positions`)).text();
  const script = await fetch(url + /src="(\/assets\/[^"]+\.js)"/.exec(page)![1]);
  expect([script.status, script.headers.get("content-type")]).toEqual([200, expect.stringContaining("javascript")]);
  expect(await (await fetch(`${url}/third-party-notices.txt`)).text()).toMatch(/SIL OPEN FONT LICENSE[^]*TradingView/i);
  expect((await callJson(`${url}/api/openapi.json`)).body.paths).toHaveProperty(["/api/orders"]);

  // Each launchpad loads another maker's SDK, at whatever versions a user's npm has resolved for it.
  const socket = await (await enterPractice(url)).socket();
  for (const launchpad of ["pump", "bonk", "believe"]) {
    const { mint } = await drillsAt(`http://127.0.0.1:${netPort}`)("launch", { launchpad, symbol: "PACK" });
    expect(await socket.trade({ side: "buy", tokenAddress: mint })).toMatchObject({ status: "filled" });
  }

  // Ctrl+C signals the whole process group. A newcomer would take a warning then for a fault.
  output = "";
  process.kill(-server.pid!, "SIGINT");
  expect((await once(server, "close"))[0]).toBe(0);
  expect(output).toContain("shutting down");
  expect(output).not.toContain("not connected");
  const dataHome = process.platform === "darwin" ? "Library/Application Support" : ".local/share";
  expect(readdirSync(join(home, dataHome, "mintwire/practice"))).toEqual(
    expect.arrayContaining(["mintwire.db", "master.key"]),
  );
}

test("installed from npm pack, the command serves the app and trades", async () => {
  const { scratch, home } = elsewhere();
  const [packed] = JSON.parse(await run("npm", ["pack", "--json", "--pack-destination", scratch], CHECKOUT));
  const others = packed.files
    .map(({ path }) => path)
    .filter((path) => !/^(dist\/(cli|web)\/|docs\/.*\.md$)/.test(path));
  expect(others.sort()).toEqual(["LICENSE", "README.md", "package.json"]);
  // No import leads to it: a replay starts it by its path.
  expect(packed.files.map(({ path }) => path)).toContain("dist/cli/research-job.js");
  await run("npm", ["install", "--global", "--prefix", home, ...QUICKLY, join(scratch, packed.filename)], home);
  await expectItServes(join(home, "bin/mintwire"), home);
});

test("installed from a git URL, it builds itself and does the same", async () => {
  const { scratch, home } = elsewhere();
  // The working tree is what is under test, whether or not it has been committed.
  const repository = join(scratch, "repository");
  const files = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], CHECKOUT);
  for (const file of files.split("\0").filter((name) => name && existsSync(join(CHECKOUT, name))))
    cpSync(join(CHECKOUT, file), join(repository, file));
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], [...author, "commit", "-m", "Test"]]) await run("git", args, repository);

  writeFileSync(join(home, "package.json"), "{}");
  await run("npm", ["install", ...QUICKLY, `git+${pathToFileURL(repository)}`], home);
  await expectItServes(join(home, "node_modules/.bin/mintwire"), home);
});
