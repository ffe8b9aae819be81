import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import type { Mode } from "../../protocol/instance/instance";
import type { Replay } from "../../protocol/research/replay";
import { readRule } from "../../server/automation/rules/bind-rule";
import { COMMAND } from "../../server/base/command-name";
import { listRecordings } from "../../server/research/recordings/recording-file";
import { bindReplay } from "../../server/research/replay-terms";
import type { Job } from "../../server/research/replay/job";
import { databaseFile, dataFolderPath, recordingsFolder } from "../data/data-folder";
import { forkJob } from "../process/fork-job";
import { toJson, toText } from "../replay/replay-text";
import { loadContext } from "../replay/stored-context";
import { type Environment, readEnvironment } from "../settings/environment";
import { chosenMode, MODE_FLAGS } from "../settings/mode-flags";

const FLAG = { type: "boolean" } as const;
const INTERRUPTED_STATUS = 130;
const CLEAR_LINE = "\r\x1b[K";

/** Live, as for the other commands, unless only practice has ever been run. */
function usualMode(environment: Environment): Mode {
  const hasRun = (mode: Mode): boolean =>
    [databaseFile, recordingsFolder].some((pathIn) => existsSync(pathIn(dataFolderPath(environment, mode))));
  return hasRun("practice") && !hasRun("live") ? "practice" : "live";
}

function requireRecordings(folder: string, mode: Mode): void {
  if (listRecordings(folder).length > 0) return;
  const check = mode === "live" ? "Check DATA_DIR, or add --practice." : "Check DATA_DIR.";
  throw new Error(`There are no recordings in ${folder}. A running server records watched accounts' posts. ${check}`);
}

/** A long job runs at a lower priority, so a server on the same machine keeps its speed. */
async function replayWithProgress(job: Job, signal: AbortSignal): Promise<Replay> {
  const show = (text: string): unknown => process.stderr.isTTY && process.stderr.write(CLEAR_LINE + text);
  const showShare = (share: number): unknown => show(`Replaying… ${Math.floor(share * 100)}%`);
  showShare(0);
  return JSON.parse(await forkJob(job, showShare, signal).finally(() => show(""))) as Replay;
}

export async function run(args: string[]): Promise<void> {
  const options = { ...MODE_FLAGS, json: FLAG, "every-post": FLAG };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const chosen = chosenMode(values);
  const line = positionals.join(" ").trim();
  if (line === "") throw new Error(`Give a rule in quotes, as in: ${COMMAND} replay "when @ada ca buy 0.5 sl 25"`);
  // A slip in the line is reported before anything is read.
  readRule(line);

  const environment = readEnvironment();
  const mode = chosen ?? usualMode(environment);
  const dataFolder = dataFolderPath(environment, mode);
  const folder = recordingsFolder(dataFolder);
  requireRecordings(folder, mode);

  const interrupted = new AbortController();
  const interrupt = (): void => interrupted.abort();
  process.once("SIGINT", interrupt);
  try {
    const context = await loadContext(environment, mode, dataFolder);
    const bound = bindReplay({ line, everyPost: values["every-post"] }, context);
    const replay = await replayWithProgress({ type: "replay", folder, ...bound }, interrupted.signal);
    console.log(values.json ? toJson(replay) : toText(replay));
  } catch (error) {
    if (!interrupted.signal.aborted) throw error;
    console.error("The replay was cancelled.");
    process.exitCode = INTERRUPTED_STATUS;
  } finally {
    process.off("SIGINT", interrupt);
  }
}
