import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdirSync, openSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { RESERVE_BYTES } from "../../server/store/disk-reserve";
import { dataDir, installLive } from "../operations/support";
import { apiClient, callJson } from "../support/api-client";
import { BUILT, NODE_FLAGS, PATIENT_BUYS } from "../support/command";
import { startNet } from "../support/stack";

/** A small disk that only the server sees needs Linux's user namespaces. */
const canMount = spawnSync("unshare", ["-Urm", "mount", "-t", "tmpfs", "none", "/mnt"]).status === 0;
const ON_A_SMALL_DISK = 'mount -t tmpfs -o size=56m none "$DATA_DIR" && cp -r "$0/live" "$DATA_DIR" && exec "$@"';

test.runIf(canMount)(
  "on a disk with no byte free, a buy is refused unsent, while a sale and a stop are stored and fill",
  async () => {
    const { net, env, server, token, address } = await installLive();
    await server.close();
    const disk = dataDir();
    const child = spawn(
      "unshare",
      ["-Urm", "sh", "-c", ON_A_SMALL_DISK, env.DATA_DIR, process.execPath, ...NODE_FLAGS, BUILT, "--live"],
      {
        cwd: env.DATA_DIR,
        env: { ...env, ...PATIENT_BUYS, PATH: process.env.PATH, DATA_DIR: disk, MIN_FREE_DISK_MB: "32" },
      },
    );
    onTestFinished(() => void child.kill("SIGKILL"));
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
    await expect.poll(() => output, { timeout: 50_000 }).toMatch(/Open http/);
    const url = /Open (\S+)/.exec(output)![1]!;
    const client = apiClient(url, token);
    const socket = await client.socket();
    const { mint } = net.world.drills.launch({ symbol: "FULL" });
    const exits = { sl_trigger_percentage: 20, sl_sell_percentage: 100 };
    expect(await socket.trade({ side: "buy", tokenAddress: mint, exits })).toMatchObject({ status: "filled" });

    const [filler, reserve] = ["filler", "live/reserve.bin"].map((name) => `/proc/${child.pid}/root${disk}/${name}`);
    await expect.poll(() => statSync(reserve!).size).toBe(RESERVE_BYTES);
    const fill = () => expect(() => appendFileSync(filler!, Buffer.alloc(60 * 2 ** 20))).toThrow(/ENOSPC/);
    const buy = (tradeId: string) => client.call("POST", "/orders", { tradeId, side: "buy", tokenAddress: mint });

    fill();
    expect(await buy("refused")).toMatchObject({
      status: 507,
      body: { code: "store.full", error: expect.stringContaining("disk is full") },
    });
    expect((await callJson(`${url}/api/health`)).body).toMatchObject({
      status: "degraded",
      services: { disk: { state: "down" } },
    });
    expect(await socket.trade({ side: "sell", tokenAddress: mint, amount: 50 })).toMatchObject({ status: "filled" });
    expect(net.world.chain.recordsMentioning(address)).toHaveLength(2);

    // Whatever filled the disk goes on writing.
    fill();
    net.world.drills.move({ mint, percent: -30 });
    await socket.next("order_update", ({ origin, status }) => origin === "exit" && status === "filled");
    expect(statSync(reserve!).size).toBeLessThan(RESERVE_BYTES);

    rmSync(filler!);
    expect((await buy("accepted")).status).toBe(200);
    fill();
    child.kill();
    expect((await once(child, "close"))[0]).toBe(0);
    expect(output).not.toContain('"level":50');
  },
);

test.runIf(existsSync("/dev/full"))("a server runs on when its output and its address cannot be written", async () => {
  const env = { ...(await startNet()).env, DATA_DIR: dataDir(), PORT: "0" };
  mkdirSync(join(env.DATA_DIR, "live/address.txt"), { recursive: true });
  const child = spawn(process.execPath, [...NODE_FLAGS, BUILT, "--live"], {
    cwd: env.DATA_DIR,
    env,
    stdio: ["ignore", openSync("/dev/full", "w"), "pipe"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const closed = once(child, "close");
  let log = "";
  child.stderr!.on("data", (chunk) => (log += chunk));
  await expect.poll(() => child.exitCode !== null || log.includes("could not note"), { timeout: 50_000 }).toBe(true);
  child.kill();
  expect((await closed)[0]).toBe(0);
});
