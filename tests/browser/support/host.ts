import { fork } from "node:child_process";
import { once } from "node:events";
import { BUILT_HOST, inCheckout } from "./build-host";
import type { HostActions } from "./host-process";

/** Starts host-process.ts. `call` runs one of its actions, and takes one call at a time. */
export async function startHost() {
  const child = fork(BUILT_HOST, [inCheckout("dist/web")], {
    execArgv: [],
    env: { PATH: process.env.PATH },
    serialization: "advanced",
  });
  const exited = once(child, "exit");
  const reply = () =>
    Promise.race([once(child, "message"), exited.then(() => Promise.reject(new Error("The servers' process ended.")))]);
  await reply();

  return {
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
