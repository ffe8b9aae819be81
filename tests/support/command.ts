import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { callJson } from "./api-client";

export const BUILT = fileURLToPath(new URL("../../dist/cli/mintwire.js", import.meta.url));

/** A test's command lives for seconds, so optimising its code costs more than it saves. A benchmark's gets no flags. */
export const NODE_FLAGS = process.env.VITEST ? ["--max-opt=1", "--min-semi-space-size=16"] : [];

/** For servers on the real clock, so that a busy machine does not make a buy stale. */
export const PATIENT_BUYS = { BUY_STALE_SECONDS: "20" };

/** The built command gets none of the developer's own settings, from the environment or from `.env`. */
const isolated = (env: Record<string, string>, cwd = env.DATA_DIR ?? tmpdir()) => ({
  cwd,
  env: { PATH: process.env.PATH, ...env },
});

export function runCommand(args: string[], env = {}, cwd?: string) {
  return spawnSync(process.execPath, [...NODE_FLAGS, BUILT, ...args], {
    ...isolated(env, cwd),
    encoding: "utf8",
    timeout: 50_000,
  });
}

/** Starts the built command, and resolves once its output matches `ready`. */
export async function startCommand(args: string[], env: Record<string, string>, ready: RegExp, command = BUILT) {
  const child = spawn(process.execPath, [...NODE_FLAGS, command, ...args], isolated({ ...PATIENT_BUYS, ...env }));
  const exited = once(child, "close");
  let output = "";
  const match = await new Promise<RegExpExecArray>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      const found = ready.exec((output += chunk));
      if (found) resolve(found);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    void exited.then(() => reject(new Error(`mintwire ended early:\n${output}`)));
  });
  const stop = async (signal: NodeJS.Signals = "SIGTERM") => {
    child.kill(signal);
    return (await exited)[0];
  };
  return { child, match, stop, output: () => output };
}

export const drillsAt = (netUrl: string) => async (name: string, body: object) => {
  const reply = await callJson(`${netUrl}/drill/${name}`, "POST", body);
  if (reply.status !== 200) throw new Error(reply.body.error);
  return reply.body;
};

export async function untilHealthy(url: string) {
  while ((await callJson(`${url}/api/health`)).body.status !== "ok") await pause(50);
}

/** `mintwire` in practice mode, as a user starts it. */
export async function startPractice(dataDir: string, args = ["--quiet"], env = {}) {
  const running = await startCommand(
    args,
    { DATA_DIR: dataDir, PORT: "0", ...env },
    /Open (\S+)\n[^]*drills on port (\d+)/,
  );
  const [, url = "", netPort] = running.match;
  await untilHealthy(url);
  const netUrl = `http://127.0.0.1:${netPort}`;
  return { ...running, url, netUrl, drill: drillsAt(netUrl) };
}
