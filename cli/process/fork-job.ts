import { fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Refusal } from "../../protocol/base/errors";
import type { JobRunner } from "../../server/research/replay/job";
import type { JobMessage } from "./research-job";

/** The build puts it beside this file's chunk. */
const SCRIPT = fileURLToPath(new URL("research-job.js", import.meta.url));

/** Does a job in a process of its own, so that it can neither delay a stop nor crash the server. */
export const forkJob: JobRunner = (job, onProgress, signal) =>
  new Promise((resolve, reject) => {
    // It gets no settings, and so no secrets. Node's own flags could name a file of them.
    const child = fork(SCRIPT, {
      signal,
      env: {},
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    child.on("error", reject);
    child.on("close", () => reject(new Error("The replay's process ended without an answer.")));
    child.on("message", (message: JobMessage) => {
      if ("progress" in message) return onProgress(message.progress);
      if ("json" in message) resolve(message.json);
      else reject(message.code ? new Refusal(message.code, message.error) : new Error(message.error));
      child.kill();
    });
    if (child.pid === undefined) return;
    child.send(job);
  });
