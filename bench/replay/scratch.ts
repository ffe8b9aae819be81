import { mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { listRecordings } from "../../server/research/recordings/recording-file";
import { tempFolder } from "../../tests/support/temp-folder";
import { startChild } from "../child";
import type { Result } from "../result";
import type { Reader } from "./reader";

export const filesIn = (folder: string) => listRecordings(folder).map((name) => statSync(join(folder, name)));

export function folderIn(parent: string, name: string) {
  mkdirSync(join(parent, name));
  return join(parent, name);
}

export async function withReader<Figures>(
  measure: (reader: ReturnType<typeof startChild<Reader>>) => Promise<Figures>,
) {
  const reader = startChild<Reader>("reader");
  return measure(reader).finally(reader.stop);
}

export function inScratch(measure: (scratch: string) => Promise<Result[]>): Promise<Result[]> {
  const { path, remove } = tempFolder();
  return measure(path).finally(remove);
}
