import { existsSync } from "node:fs";
import { createLog, type Log } from "../../server/base/log";
import { secretsIn } from "../../server/base/redaction";
import type { Config } from "../config";
import { masterKeyFile } from "../data/data-folder";
import { readTextFile } from "../data/text-files";

/** JSON on the standard error, with every secret of this installation hidden. */
export function openLog({ logLevel, env, dataFolder }: Pick<Config, "logLevel" | "env" | "dataFolder">): Log {
  const keyFile = masterKeyFile(dataFolder);
  const fromFile = existsSync(keyFile) ? [readTextFile(keyFile).trim()] : [];
  // A log that cannot be written (full disk, closed pipe) must not crash the server, which has stops to run.
  process.stderr.on("error", () => undefined);
  return createLog(logLevel, process.stderr, [...secretsIn(env), ...fromFile]);
}
