// Fails unless every dependency's licence lets Mintwire be given out under the MIT licence. It needs a build.
import { DOUBTFUL, licenceProblems } from "./licence-rules.js";
import { bundledPackages, lockedPackages } from "./list-packages.js";

const [locked, bundled] = [lockedPackages(), bundledPackages()];
const problems = licenceProblems([...locked, ...bundled]);

for (const [id, why] of Object.entries(DOUBTFUL)) console.log(`Doubtful, and not shipped: ${id}: ${why}.`);
for (const problem of problems) console.error(`Not allowed: ${problem}`);
console.log(`Checked the licences of ${locked.length} packages, ${bundled.length} of them bundled.`);
process.exitCode = problems.length === 0 ? 0 : 1;
