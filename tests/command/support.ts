import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";

export const BUILT = fileURLToPath(new URL("../../dist/cli/mintwire.js", import.meta.url));

/** Like `runCommand`, but servers in the test's own process can answer the command meanwhile. */
export function finishCommand(args: string[], env: Record<string, string | undefined>) {
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd: env.DATA_DIR, env, timeout: 50_000 };
    const child = execFile(process.execPath, [BUILT, ...args], options, (_, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
  });
}
