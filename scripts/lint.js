// Does what `tsc && eslint .` does, in a fraction of the time. The rules are those of eslint.config.js, but oxlint runs
// the ones that need types, and checks the types as it goes, with TypeScript's native compiler.
import { execSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { ESLint } from "eslint";
import tseslint from "typescript-eslint";

const PREFIX = "@typescript-eslint/";
const OXLINT_CONFIG = ".cache/oxlint.json";

/** The rules that need types and that oxlint has, with their settings. Every source file has the same. */
async function rulesForOxlint() {
  const offered = JSON.parse(execSync("oxlint --rules --format json", { encoding: "utf8" }));
  const { rules } = await new ESLint().calculateConfigForFile("cli/mintwire.ts");
  return offered
    .filter(
      ({ scope, value }) => scope === "typescript" && tseslint.plugin.rules[value]?.meta.docs.requiresTypeChecking,
    )
    .map(({ value }) => [PREFIX + value, rules[PREFIX + value]])
    .filter(([, setting]) => setting?.[0] > 0);
}

function passesOxlint(rules) {
  const config = { plugins: ["typescript"], categories: { correctness: "off" }, rules: Object.fromEntries(rules) };
  mkdirSync(".cache", { recursive: true });
  writeFileSync(OXLINT_CONFIG, JSON.stringify(config));
  const { include } = JSON.parse(readFileSync("tsconfig.json", "utf8"));
  const command = `oxlint --config ${OXLINT_CONFIG} --type-aware --type-check ${include.join(" ")}`;
  return spawnSync(command, { shell: true, stdio: "inherit" }).status === 0;
}

async function passesEslint(rulesLeftOut) {
  const eslint = new ESLint({
    overrideConfig: {
      rules: Object.fromEntries(rulesLeftOut.map(([name]) => [name, "off"])),
      // A comment that disables one of oxlint's rules would look unused.
      linterOptions: { reportUnusedDisableDirectives: "off" },
    },
  });
  const results = await eslint.lintFiles(".");
  process.stdout.write(await (await eslint.loadFormatter()).format(results));
  return results.every(({ errorCount }) => errorCount === 0);
}

const rules = await rulesForOxlint();
const passed = [passesOxlint(rules), await passesEslint(rules)];
process.exitCode = passed.includes(false) ? 1 : 0;
