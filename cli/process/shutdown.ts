import type { Log } from "../../server/base/log";

/** Under the ten seconds that container runtimes allow before they kill. */
const GRACE_MS = 9_000;

/** Runs `close` once on Ctrl+C, a termination signal or the loss of a parent process, and then exits. */
export function closeOnExit(close: () => Promise<void>, log?: Log): void {
  const report = (what: string, error: unknown): void =>
    log ? log.error({ err: error }, what) : console.error(`${what}:`, error);
  let closing = false;
  const stop = (cause: string): void => {
    if (closing) return;
    closing = true;
    log?.info({ cause }, "shutting down");
    setTimeout(() => {
      log?.error("shutting down took too long");
      process.exit(1);
    }, GRACE_MS).unref();
    close().then(
      () => process.exit(),
      (error: unknown) => {
        report("could not shut down cleanly", error);
        process.exit(1);
      },
    );
  };
  // Keep running after an unexpected error, or positions would lose their stops. Important state is already stored.
  process.on("uncaughtException", (error) => report("uncaught error", error));
  for (const event of ["SIGINT", "SIGTERM", "disconnect"]) process.on(event, () => stop(event));
}
