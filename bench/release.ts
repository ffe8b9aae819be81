import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";

export const RELEASE = "f354226";
export const NO_RELEASE = `skipped: this copy's git history does not hold release ${RELEASE}`;
/** npm runs a script from the checkout's root. */
const CHECKOUT = pathToFileURL("./");
const FOLDER = new URL(`.cache/release-${RELEASE}/`, CHECKOUT);
const BUILT = new URL("dist/.built", FOLDER);

/** Builds the release's server once, with this checkout's packages. Undefined if the history does not hold it. */
export function buildRelease(): URL | undefined {
  if (existsSync(BUILT)) return FOLDER;
  const archive = spawnSync("git", ["archive", RELEASE], { cwd: CHECKOUT, maxBuffer: Infinity });
  if (archive.status !== 0) return undefined;
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  execFileSync("tar", ["-x"], { cwd: FOLDER, input: archive.stdout });
  const vite = fileURLToPath(new URL("node_modules/vite/bin/vite.js", CHECKOUT));
  for (const flags of [[], ["--ssr"]]) {
    execFileSync(process.execPath, [vite, "build", ...flags], { cwd: FOLDER, stdio: "pipe" });
  }
  writeFileSync(BUILT, "");
  return FOLDER;
}
