import { readFileSync } from "node:fs";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** What the build put in the browser app and in the command, fonts included, each with its licence's text. */
export function bundledPackages() {
  const entries = ["web", "cli"].flatMap((part) => readJson(`dist/${part}/licenses.json`));
  const distinct = new Map(entries.map((entry) => [`${entry.name}@${entry.version}`, entry]));
  return [...distinct.values()].map(({ identifier, ...rest }) => ({ ...rest, licence: identifier, use: "bundled" }));
}

export function lockedPackages() {
  const entries = Object.entries(readJson("package-lock.json").packages).filter(([path]) => path !== "");
  return entries.map(([path, { version, license, engines, dev }]) => ({
    name: path.split("node_modules/").at(-1),
    version,
    licence: license,
    engines,
    use: dev ? "tool" : "installed",
  }));
}
