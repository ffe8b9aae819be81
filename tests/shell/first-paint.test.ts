import { readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";

const built = (path: string) => new URL(`../../dist/web/${path}`, import.meta.url);

// A value imported from a file with a schema in it brings all of zod along, and is the usual cause.
test("the scripts that the page names are at most 250 kB, gzipped", () => {
  const scripts = readFileSync(built("index.html"), "utf8").match(/assets\/[^"]+\.js/g)!;
  const bytes = scripts.reduce((sum, path) => sum + statSync(built(`${path}.gz`)).size, 0);
  expect(bytes).toBeLessThanOrEqual(250_000);
});
