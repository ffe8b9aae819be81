import { expect, test } from "vitest";
import { licenceProblems } from "../../scripts/licence-rules.js";

test.each([
  ["MIT", "bundled", true],
  ["(GPL-3.0-only OR MIT)", "installed", true],
  ["(MIT AND GPL-3.0-only)", "installed", false],
  ["(MIT OR ISC) AND GPL-3.0-only", "installed", false],
  ["MPL-2.0", "tool", true],
  ["MPL-2.0", "bundled", false],
  ["UNLICENSED", "tool", false],
  [undefined, "installed", false],
])("%s for a package that is %s: %s", (licence, use, allowed) => {
  expect(licenceProblems([{ name: "some", version: "1.0.0", licence, use }])).toHaveLength(allowed ? 0 : 1);
});

test("an exception holds for one version, and never for the bundle", () => {
  const lgpl = { name: "rpc-websockets", version: "9.3.10", licence: "LGPL-3.0-only", use: "installed" };
  expect(licenceProblems([lgpl, { ...lgpl, use: "bundled" }, { ...lgpl, version: "10.0.0" }])).toEqual([
    "rpc-websockets@9.3.10 (bundled): LGPL-3.0-only",
    "rpc-websockets@10.0.0 (installed): LGPL-3.0-only",
  ]);
});
