// The process that does one replay. It is sent the job, and answers with its progress and then its result.
import { constants, getPriority, setPriority } from "node:os";
import { type ErrorCode, messageOf, Refusal } from "../../protocol/base/errors";
import { doJob, type Job } from "../../server/research/replay/job";

export type JobMessage = { progress: number } | { json: string } | { error: string; code?: ErrorCode };

/** A job that has used this much processor time gives way to other work. On a busy machine, a short one would starve. */
const LONG_JOB_MICROSECONDS = 5e6;

const send = (message: JobMessage): unknown => process.send?.(message);

process.once("message", (job: Job) => {
  const { ppid } = process;
  let told = 0;
  function tell(progress: number): void {
    if (progress - told < 0.01) return;
    // The server has died. This thread is too busy to hear of that in the usual way.
    if (process.ppid !== ppid) process.exit(1);
    if (process.cpuUsage().user > LONG_JOB_MICROSECONDS)
      setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
    send({ progress: (told = progress) });
  }
  try {
    send({ json: JSON.stringify(doJob(job, tell)) });
  } catch (error) {
    send({ error: messageOf(error), code: error instanceof Refusal ? error.code : undefined });
  }
});
