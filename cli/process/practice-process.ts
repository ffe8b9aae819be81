import { fork } from "node:child_process";
import { once } from "node:events";
import type { Environment } from "../settings/environment";

export interface PracticeProcess {
  /** The settings that point a server at it. */
  settings: Promise<Environment>;
  stop(): Promise<void>;
}

/** Runs the practice net in a process of its own, which ends when this one does, however that happens. */
export function startPracticeProcess(stateFile: string, flags: string[], onDeath: () => void): PracticeProcess {
  const args = ["practice-net", "--port", "0", "--state", stateFile, ...flags];
  // In a process group of its own, the net misses Ctrl+C and so lasts until the server has finished its orders.
  // On Windows that would open a second console.
  const detached = process.platform !== "win32";
  const child = fork(process.argv[1] ?? "", args, { detached, stdio: ["ignore", "ignore", "inherit", "ipc"] });
  const exited = once(child, "exit");
  let stopping = false;
  const settings = Promise.race([
    once(child, "message").then(([message]) => {
      // A signal may still reach both processes, and the net then ends cleanly.
      void exited.then(([code]) => stopping || code === 0 || onDeath());
      return message as Environment;
    }),
    exited.then(() => Promise.reject(new Error("The practice net could not start."))),
  ]);
  return {
    settings,
    async stop() {
      stopping = true;
      if (child.connected) child.disconnect();
      await exited;
    },
  };
}
