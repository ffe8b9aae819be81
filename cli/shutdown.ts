const GRACE_MS = 5_000;

/** Runs `close` once on Ctrl+C, a termination signal or the loss of a parent process, and then exits. */
export function closeOnExit(close: () => Promise<void>): void {
  let closing = false;
  const stop = (): void => {
    if (closing) return;
    closing = true;
    setTimeout(() => process.exit(1), GRACE_MS).unref();
    void close().finally(() => process.exit());
  };
  // A bug elsewhere is no reason to leave positions without their stops. All that matters is already stored.
  process.on("uncaughtException", (error) =>
    console.error(JSON.stringify({ level: 60, msg: "uncaught error", stack: error.stack })),
  );
  for (const event of ["SIGINT", "SIGTERM", "disconnect"]) process.on(event, stop);
}
