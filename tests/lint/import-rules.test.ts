import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Linter } from "eslint";
import tseslint from "typescript-eslint";
import { expect, onTestFinished, test } from "vitest";
import projectConfig from "../../eslint.config.js";
import { tempFolder } from "../support/temp-folder";

const RULES = ["imports/layers", "imports/no-circle", "no-restricted-syntax"];

// The project's own settings of those rules, without the type-aware ones, which are slow.
const config = projectConfig.flatMap(({ files, plugins, rules = {} }) => {
  const kept = Object.entries(rules).filter(([name]) => RULES.includes(name));
  const languageOptions = { parser: tseslint.parser };
  return kept.length > 0 ? { files, plugins: plugins ?? {}, languageOptions, rules: Object.fromEntries(kept) } : [];
});

/** The rules that the first of these files breaks. */
function brokenBy(files: Record<string, string>) {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  const cwd = realpathSync(folder.path);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const [name, text] = Object.entries(files)[0];
  return new Linter({ cwd }).verify(text, config, join(cwd, name)).map(({ ruleId }) => ruleId);
}

test.each([
  ["server/orders/a.ts", 'import { b } from "../base/b";', "server/base/b.ts", []],
  ["server/base/a.ts", 'import { b } from "../orders/b";', "server/orders/b.ts", ["imports/layers"]],
  ["server/base/a.ts", 'import type { B } from "../orders/b";', "server/orders/b.ts", ["imports/layers"]],
  ["server/base/a.ts", 'type B = import("../orders/b").B;', "server/orders/b.ts", ["imports/layers"]],
  ["server/base/a.ts", 'export * from "../orders";', "server/orders/index.ts", ["imports/layers"]],
  ["server/store/a.ts", 'import "../media/b";', "server/media/b.ts", ["imports/layers"]],
  ["server/api/a.ts", 'import "../unlisted/b";', "server/unlisted/b.ts", ["imports/layers"]],
  ["server/unlisted/a.ts", 'import "../api/b";', "server/api/b.ts", ["imports/layers"]],
  ["src/main.tsx", 'import "./pages/b";', "src/pages/b.ts", []],
  ["server/api/a.ts", 'import "../../practice/b";', "practice/b.ts", ["imports/layers"]],
  ["src/ui/a.ts", 'await import("../panes/B");', "src/panes/B.tsx", ["imports/layers"]],
])("%s: %s", (name, text, imported, broken) => {
  expect(brokenBy({ [name]: text, [imported]: "" })).toEqual(broken);
});

test("a circle of type imports inside one folder is refused", () => {
  const files = {
    "server/orders/a.ts": 'import type { B } from "./b";',
    "server/orders/b.ts": 'import type { C } from "./c";',
    "server/orders/c.ts": 'import type { A } from "./a";',
  };
  expect(brokenBy(files)).toEqual(["imports/no-circle"]);
});

test.each(["swap as CheckedSwap;", "<CheckedSwap>swap;", "swap as unknown as CheckedSwap;"])(
  "%s is refused",
  (text) => {
    expect(brokenBy({ "server/automation/a.ts": text })).toEqual(["no-restricted-syntax"]);
  },
);
