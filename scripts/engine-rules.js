import { readFileSync } from "node:fs";
import { URL } from "node:url";
import semver from "semver";

const { engines: ours } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const OLDEST_NODE = semver.minVersion(ours.node);

/** A sentence for each package that does not declare support for the oldest Node that Mintwire does. */
export function engineProblems(packages) {
  return packages
    .filter(({ engines }) => engines?.node && !semver.satisfies(OLDEST_NODE, engines.node))
    .map(({ name, version, engines }) => `${name} ${version} needs Node ${engines.node}, and Mintwire ${ours.node}.`);
}
