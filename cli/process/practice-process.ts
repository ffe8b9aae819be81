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
  const child = fork(process.argv[1] ?? "", args, { stdio: ["ignore", "ignore", "inherit", "ipc"] });
  const exited = once(child, "exit");
  let stopping = false;
  const settings = Promise.race([
    once(child, "message").then(([message]) => {
      // Ctrl+C reaches both processes, and the net then ends cleanly.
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
