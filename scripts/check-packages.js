// Fails unless every package's licence lets Mintwire be given out under the MIT licence, and every package that
// reaches a user supports Mintwire's oldest Node. It needs a build.
import { engineProblems } from "./engine-rules.js";
import { DOUBTFUL, licenceProblems } from "./licence-rules.js";
import { bundledPackages, lockedPackages } from "./list-packages.js";

const [locked, bundled] = [lockedPackages(), bundledPackages()];
const isBundled = ({ name, version }) => bundled.some((entry) => entry.name === name && entry.version === version);
const shipped = locked.filter((entry) => entry.use === "installed" || isBundled(entry));
const problems = [...licenceProblems([...locked, ...bundled]), ...engineProblems(shipped)];

for (const [id, why] of Object.entries(DOUBTFUL)) console.log(`Doubtful, and not shipped: ${id}: ${why}.`);
for (const problem of problems) console.error(`Not allowed: ${problem}`);
console.log(`Checked ${locked.length} packages, ${bundled.length} of them bundled.`);
process.exitCode = problems.length === 0 ? 0 : 1;
