// Installs and builds whatever is missing or out of date. It runs before anything is installed, so it imports nothing.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const BUILD_INPUTS = [
  "src",
  "protocol",
  "server",
  "practice",
  "cli",
  "public",
  "scripts",
  "index.html",
  "vite.config.ts",
  "package.json",
  "package-lock.json",
];

function filesIn(path) {
  return statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesIn(join(path, name)))
    : [path];
}

function fingerprint(paths) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

function ensure(what, stampFile, inputs, command) {
  const wanted = fingerprint(inputs);
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === wanted) return;
  // `npm pack` prints only the name of its file on the standard output.
  console.error(`${what}…`);
  const { status, stdout, stderr } = spawnSync(command, { shell: true, encoding: "utf8", maxBuffer: Infinity });
  if (status !== 0) {
    console.error(`${stdout}${stderr}\n"${command}" failed.`);
    process.exit(1);
  }
  writeFileSync(stampFile, wanted);
}

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Mintwire needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

// npm passes --global on to the install that builds a git URL, which then links the command to a clone that it deletes.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === "true") {
  console.error(
    "npm cannot build a git URL during a global install. Run: npm pack URL, and then: npm install --global ./mintwire-*.tgz",
  );
  process.exit(1);
}

// As npm's `prepare` script, this may run in the middle of an install, whose packages must be left alone. It also
// inherits the flags of whatever ran it, such as `npm install --global`.
const justInstalled = process.argv.includes("--prepare") && existsSync("node_modules/vite");
if (!justInstalled) {
  ensure(
    "Installing packages",
    "node_modules/.installed",
    ["package-lock.json"],
    "npm ci --include=dev --ignore-scripts --no-audit --no-fund --global=false --dry-run=false",
  );
}
ensure("Building", "dist/.built", BUILD_INPUTS, "npm run build");
