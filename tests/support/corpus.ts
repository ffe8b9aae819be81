import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "vitest";

const folder = process.env.CORPUS_DIR;

export const corpusPath = (...parts: string[]) => resolve(folder ?? "", join(...parts));
export const corpusText = (...parts: string[]) => readFileSync(corpusPath(...parts), "utf8");
export const corpusJson = (...parts: string[]) => JSON.parse(corpusText(...parts));
export const corpusFiles = (...parts: string[]) => readdirSync(corpusPath(...parts));

/** A test on recorded mainnet data, which is other people's and so is not in this repository. */
export function corpusTest(name: string, body: () => void | Promise<void>) {
  if (folder) test(name, body);
  else test.skip(`${name} [skipped: CORPUS_DIR is not set]`, body);
}
