import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { BUILT_HOST, inCheckout } from "./build-host";
import type { HostActions } from "./host-process";

/** The system hands out no port below 32768 by itself, so this one stays free between tests. */
async function freePort(port = 12_000 + (process.pid % 20_000)): Promise<number> {
  const probe = createServer().listen(port, "127.0.0.1");
  const isFree = await once(probe, "listening").catch(() => false);
  await new Promise((resolve) => probe.close(resolve));
  return isFree ? port : freePort(port + 1);
}

/** Starts host-process.ts. Its servers all have one address, so that the browser's caches outlast a test. */
export async function startHost() {
  const port = await freePort();
  const child = fork(BUILT_HOST, [inCheckout("dist/web"), String(port)], {
    // No server lives long enough to repay the optimising compiler, and a larger nursery is collected less often.
    execArgv: ["--max-opt=2", "--min-semi-space-size=32", "--max-semi-space-size=64"],
    env: { PATH: process.env.PATH },
    serialization: "advanced",
  });
  const exited = once(child, "exit");
  const reply = () =>
    Promise.race([once(child, "message"), exited.then(() => Promise.reject(new Error("The servers' process ended.")))]);
  await reply();

  return {
    url: `http://127.0.0.1:${port}`,
    /** Runs one of its actions. It takes one call at a time. */
    async call<Name extends keyof HostActions>(name: Name, ...args: Parameters<HostActions[Name]>) {
      child.send([name, ...args]);
      const [{ result }] = await reply();
      return result as Awaited<ReturnType<HostActions[Name]>>;
    },
    async stop() {
      child.kill();
      await exited;
    },
  };
}

export type Host = Awaited<ReturnType<typeof startHost>>;
