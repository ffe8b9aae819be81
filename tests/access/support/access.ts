import { onTestFinished } from "vitest";
import { startServer } from "../../../cli/wiring/server";
import type { startStack } from "../../support/stack";
import { strictLog } from "../../support/strict-log";

export const CAPS = {
  perOrderLamports: "500000000",
  perDayLamports: "2000000000",
  slippagePercent: 15,
  tipLamports: "10000000",
};

/** The request header that a browser would answer a reply's cookie with. */
export const cookieFrom = ({ headers }: { headers: Headers }) => ({
  cookie: headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; "),
});

/** Stops the server and starts another on the same data. */
export async function restart({ close, config }: Awaited<ReturnType<typeof startStack>>, env = {}) {
  await close();
  const server = await startServer({ ...config, env: { ...config.env, ...env } }, strictLog());
  onTestFinished(() => server.close());
  return server;
}
