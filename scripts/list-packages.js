import { readFileSync } from "node:fs";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** What the build put in the browser app, fonts included, each with its licence's text. */
export function bundledPackages() {
  return readJson("dist/web/licenses.json").map(({ identifier, ...rest }) => ({
    ...rest,
    licence: identifier,
    use: "bundled",
  }));
}

export function lockedPackages() {
  const entries = Object.entries(readJson("package-lock.json").packages).filter(([path]) => path !== "");
  return entries.map(([path, { version, license, dev }]) => ({
    name: path.split("node_modules/").at(-1),
    version,
    licence: license,
    use: dev ? "tool" : "installed",
  }));
}
