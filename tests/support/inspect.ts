import { vi } from "vitest";
import { run } from "../../cli/commands/inspect";
import { inOneLine } from "../../cli/settings/complaints";

/** Runs `mintwire inspect` in this process, which saves a second over `runCommand` and answers in the same shape. */
export function inspectInProcess(kind: "tx" | "posts", path: string) {
  const result = { status: 0, stdout: "", stderr: "" };
  const log = vi.spyOn(console, "log").mockImplementation((line) => (result.stdout += `${line}\n`));
  const error = vi.spyOn(console, "error").mockImplementation((line) => (result.stderr += `${line}\n`));
  try {
    run([kind, path]);
    return result;
  } catch (cause) {
    return { ...result, status: 1, stderr: `${result.stderr}mintwire: ${inOneLine(cause)}\n` };
  } finally {
    log.mockRestore();
    error.mockRestore();
  }
}
