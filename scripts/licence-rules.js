/** These ask for no more than their notice. */
const PERMISSIVE = [
  "0BSD",
  "Apache-2.0",
  "BlueOak-1.0.0",
  "BSD-2-Clause",
  "BSD-3-Clause",
  "CC0-1.0",
  "ISC",
  "MIT",
  "MIT-0",
  "OFL-1.1",
  "Unlicense",
  "Zlib",
];

/** By how a package reaches a user: inside our own files, installed by npm beside them, or not at all. */
const ALLOWED = {
  bundled: PERMISSIVE,
  installed: PERMISSIVE,
  tool: [...PERMISSIVE, "MPL-2.0", "CC-BY-4.0"],
};

/** Their manifests name no licence, so it was read from the file in that version. */
const STATED_IN_A_FILE = {
  "eval@0.1.8": "MIT",
  "eyes@0.1.8": "MIT",
  "require-like@0.1.2": "MIT",
  "text-encoding-utf-8@1.0.2": "Unlicense",
};

/** These may be installed beside Mintwire, and never bundled into it. */
export const DOUBTFUL = {
  "rpc-websockets@9.3.10": "LGPL-3.0. web3.js loads it as a package of its own, which a user can replace",
  "chain@0.4.2": "no licence. Meteora's cp-amm-sdk lists it, but never loads it",
};

export const licenceOf = ({ name, version, licence }) => licence ?? STATED_IN_A_FILE[`${name}@${version}`];

/** Brackets inside an expression are not worked out, so there every part must be allowed. */
function allows(expression, allowed) {
  const inner = expression.replace(/^\(([^()]*)\)$/, "$1");
  const choices = inner.includes("(") ? [inner] : inner.split(" OR ");
  const partsOf = (choice) => choice.replace(/[()]/g, "").split(/ (?:AND|OR) /);
  return choices.some((choice) => partsOf(choice).every((part) => allowed.includes(part)));
}

/** A line for each package whose licence does not allow the way in which it is used. */
export function licenceProblems(packages) {
  return packages.flatMap((entry) => {
    const [id, licence] = [`${entry.name}@${entry.version}`, licenceOf(entry)];
    if ((licence && allows(licence, ALLOWED[entry.use])) || (id in DOUBTFUL && entry.use !== "bundled")) return [];
    return `${id} (${entry.use}): ${licence ?? "no licence"}`;
  });
}
