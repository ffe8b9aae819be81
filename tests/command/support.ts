import { execFile } from "node:child_process";
import { BUILT, NODE_FLAGS } from "../support/command";

/** Like `runCommand`, but servers in the test's own process can answer the command meanwhile. */
export function finishCommand(args: string[], env: Record<string, string | undefined>) {
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd: env.DATA_DIR, env, timeout: 50_000 };
    const child = execFile(process.execPath, [...NODE_FLAGS, BUILT, ...args], options, (_, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
  });
}
