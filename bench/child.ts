import { fork } from "node:child_process";
import { once } from "node:events";

type Methods = Record<string, (input: never) => unknown>;

/** Starts one of the entries in vite.config.ts, which calls `serve`, as a process of its own. Calls go one at a time. */
export function startChild<Served extends Methods>(entry: string) {
  const child = fork(new URL(`${entry}.js`, import.meta.url), { serialization: "advanced" });
  const closed = once(child, "close");
  const ready = once(child, "message");
  return {
    async call<Name extends keyof Served>(name: Name, ...[input]: Parameters<Served[Name]>) {
      const answered = ready.then(() => (child.send({ name, input }), once(child, "message")));
      const reply = await Promise.race([answered, closed.then(() => undefined)]);
      if (!reply) throw new Error(`${entry} ended early`);
      return reply[0].output as Awaited<ReturnType<Served[Name]>>;
    },
    async stop() {
      child.kill();
      await closed;
    },
  };
}

export function serve(methods: Methods) {
  process.on("message", async ({ name, input }: { name: string; input: never }) =>
    process.send!({ output: await methods[name]!(input) }),
  );
  process.on("disconnect", () => process.exit());
  process.send!("ready");
}
