// Starts and stops servers for one Playwright worker. Loading the code takes seconds, and this process does it once.
import "../../support/tune-process";
import { readConfig } from "../../../cli/config";
import { type RunningServer, startServer } from "../../../cli/wiring/server";
import { type PracticeNet, startPracticeNet } from "../../../practice/practice-net";
import { systemClock } from "../../../protocol/base/clock";
import type { Mode } from "../../../protocol/instance/instance";
import { OwnerTokens } from "../../../server/accounts/owner-tokens";
import { createLog } from "../../../server/base/log";
import { PATIENT_BUYS } from "../../support/command";

const [webRoot, PORT] = process.argv.slice(2);

let net: PracticeNet | undefined;
let server: RunningServer | undefined;

async function serve(mode: Mode, env: Record<string, string>) {
  server = await startServer(
    readConfig({ ...PATIENT_BUYS, PORT, ...env }, mode),
    createLog("error", process.stderr),
    webRoot,
  );
  return server;
}

const actions = {
  async startNet() {
    net ??= await startPracticeNet({ port: 0, seed: 1, quiet: true, clock: systemClock });
    return { url: net.url, env: net.env };
  },

  /** Starts what `mintwire --quiet` starts, except that the market is not saved. */
  async startPractice(DATA_DIR: string) {
    const { url: netUrl, env } = await actions.startNet();
    return { url: (await serve("practice", { ...env, DATA_DIR })).url, netUrl };
  },

  async startLive(env: Record<string, string>) {
    const { url, engine } = await serve("live", env);
    return { url, ownerLink: `${url}/login?owner=${await new OwnerTokens(engine.masterKey, systemClock).issue()}` };
  },

  passSlots(count: number) {
    for (let slot = 0; slot < count; slot++) net!.world.chain.produceBlock();
  },

  async stopServer() {
    await server?.close();
    server = undefined;
  },

  async stopAll() {
    await actions.stopServer();
    await net?.close();
    net = undefined;
  },
};

export type HostActions = typeof actions;

process.on("message", async ([name, ...args]: [keyof HostActions, ...unknown[]]) => {
  process.send!({ result: await Reflect.apply(actions[name], actions, args) });
});
process.on("disconnect", () => process.exit());
process.send!({ result: "ready" });
