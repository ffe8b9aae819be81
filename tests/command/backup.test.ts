import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withFile } from "../../server/store/closed-database";
import { dataDir, installLive } from "../operations/support";
import { apiClient } from "../support/api-client";
import { runCommand } from "../support/command";
import { finishCommand } from "./support";

test("a backup of a running server brings back its wallets, orders and positions, and the position still sells", async () => {
  const { net, env, server, start, userId, token } = await installLive();
  const database = join(env.DATA_DIR, "live/mintwire.db");
  const { mint } = net.world.drills.launch({ symbol: "KEEP" });
  await (await apiClient(server.url, token).socket()).trade({ side: "buy", tokenAddress: mint });
  async function stored(url: string) {
    const { get } = apiClient(url, token);
    const positions = (await get("/positions")).map(({ id, balanceRaw, costLamports }) => [
      id,
      balanceRaw,
      costLamports,
    ]);
    return { wallets: await get("/wallets"), orders: await get("/orders"), positions };
  }
  const before = await stored(server.url);
  expect(Object.values(before).map(({ length }) => length)).toEqual([1, 1, 1]);

  const backup = /Backed up to (.*)/.exec((await finishCommand(["backup"], env)).stdout)![1]!;
  const later = await server.engine.wallets.add(userId, "Later", server.engine.vault.generate());
  expect((await finishCommand(["restore", backup], env)).stderr).toMatch(/not restored.*another Mintwire is using it/);
  await server.close();

  const untouched = readFileSync(database);
  const cut = join(dataDir(), "cut.db");
  writeFileSync(cut, readFileSync(backup));
  truncateSync(cut, 30_000);
  expect(runCommand(["restore", cut], env)).toMatchObject({ status: 1, stderr: expect.stringMatching(/damaged/) });
  const otherKey = { MASTER_KEY: Buffer.alloc(32, 1).toString("base64") };
  expect(runCommand(["restore", backup], { ...env, ...otherKey }).stderr).toMatch(/another master key/);
  expect(readFileSync(database).equals(untouched)).toBe(true);

  const { stdout } = runCommand(["restore", backup], env);
  expect(stdout).toContain(`It alone has the keys of these wallets: ${later.address}`);
  expect(readFileSync(/is kept as (.*)/.exec(stdout)![1]!).equals(untouched)).toBe(true);

  // With the server stopped, a backup needs no help. It then mends a database that has been overwritten.
  const second = /Backed up to (.*)/.exec(runCommand(["backup"], env).stdout)![1]!;
  expect(withFile(second, "ro", (query) => query("select name from file.wallets"))).toEqual([{ name: "Main" }]);
  writeFileSync(database, "ruined ".repeat(1_000));
  expect(runCommand(["restore", second], env).status).toBe(0);
  expect(readdirSync(join(env.DATA_DIR, "live/backups"))).toHaveLength(4);

  const restored = await start();
  await expect.poll(() => stored(restored.url)).toEqual(before);
  const socket = await apiClient(restored.url, token).socket();
  expect(await socket.trade({ side: "sell", tokenAddress: mint, amount: 100 })).toMatchObject({ status: "filled" });
});
