import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { COMMAND } from "../../server/base/command-name";
import { dataFolderOf, practiceNetFile } from "../data/data-folder";
import { startPracticeProcess } from "../process/practice-process";
import { closeOnExit } from "../process/shutdown";
import { type Environment, readEnvironment } from "../settings/environment";
import { browsable } from "../wiring/lifetime";

const WEB_ROOT = fileURLToPath(new URL("../web", import.meta.url));
/** Practice takes no other setting, so a `.env` written for live use cannot point it at anything real. */
const PRACTICE_SETTINGS = ["HOST", "PORT", "DATA_DIR", "LOG_LEVEL", "BUY_STALE_SECONDS", "APPDATA", "XDG_DATA_HOME"];

export async function run(args: string[]): Promise<void> {
  const options = {
    live: { type: "boolean" },
    quiet: { type: "boolean" },
    seed: { type: "string" },
    role: { type: "string" },
  } as const;
  const { live, quiet, seed, role } = parseArgs({ args, options }).values;
  if (live && (quiet ?? seed !== undefined)) throw new Error("--quiet and --seed are for practice mode.");
  if (role !== undefined && role !== "api" && role !== "engine") throw new Error("--role must be api or engine.");
  if (role && !live) throw new Error("--role needs --live.");
  const mode = live ? "live" : "practice";
  const environment = readEnvironment();
  if (live && (role ?? environment.DATABASE_URL ?? environment.NATS_URL))
    return (await import("./serve-cluster")).serveCluster(environment, role, WEB_ROOT);

  const netFlags = [...(quiet ? ["--quiet"] : []), ...(seed === undefined ? [] : ["--seed", seed])];
  const net = live
    ? undefined
    : startPracticeProcess(practiceNetFile(dataFolderOf(environment, mode)), netFlags, () => {
        console.error("The practice net stopped, so Mintwire is stopping too.");
        process.exitCode = 1;
        process.kill(process.pid, "SIGTERM");
      });
  try {
    // Loaded only now, so that the two processes start side by side.
    const [{ startServer }, { readConfig }, { prepareLive }, { openLog }, { isLoopback }, links, netSettings] =
      await Promise.all([
        import("../wiring/server"),
        import("../config"),
        import("../data/first-run"),
        import("../process/server-log"),
        import("../../server/api/guards"),
        import("../owner-link"),
        net?.settings,
      ]);
    const forPractice = (): Environment =>
      Object.fromEntries(PRACTICE_SETTINGS.map((name) => [name, environment[name]]));
    if (live) prepareLive(environment);
    const config = readConfig(live ? environment : { ...forPractice(), ...netSettings }, mode);
    const log = openLog(config);
    const { planHistory } = await import("../data/practice-history");
    const writeHistory = live || quiet ? undefined : planHistory(config.dataFolder, Number(seed ?? 1), Date.now());
    const server = await startServer(config, log, WEB_ROOT);
    const closing = new AbortController();
    const { recordingStore, heartbeat } = server.engine;
    if (writeHistory)
      void recordingStore.load(async () => {
        // The terminal cannot be used until the practice net has opened, so that gets the processor first.
        while (!heartbeat.alive && !closing.signal.aborted) await sleep(100);
        await writeHistory(closing.signal);
      });
    closeOnExit(async () => {
      closing.abort();
      await server.close();
      await net?.stop();
    }, log);
    console.log(
      live ? "Mintwire is live, and trades real money." : "Mintwire is in practice mode: everything is simulated.",
    );
    const address = server.engine.publicUrl?.origin ?? browsable(server.url);
    links.rememberAddress(config.dataFolder, address);
    console.log(`Open ${address}`);
    // Practice admits any local visitor, but in a container the user's browser is not local and needs a link.
    const needsLink = live ? server.engine.telegram.method === null : !isLoopback(config.host);
    if (needsLink) console.log(await links.describeOwnerLink(address, server.engine.masterKey));
    if (live) console.log(`For a new owner link at any time, run: ${COMMAND} owner-link`);
    if (netSettings) console.log(`The practice net takes drills on port ${new URL(config.rpcUrl).port}.`);
  } catch (error) {
    await net?.stop();
    throw error;
  }
}
