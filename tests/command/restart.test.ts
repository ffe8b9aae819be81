import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { expect, onTestFinished, test } from "vitest";
import { readConfig } from "../../cli/config";
import { startServer } from "../../cli/wiring/server";
import { dataDir as dataFolder } from "../operations/support";
import { apiClient, callJson, enterPractice } from "../support/api-client";
import { runCommand, startCommand, startPractice } from "../support/command";
import { startNet } from "../support/stack";
import { strictLog } from "../support/strict-log";

test("after a restart, wallets, orders and positions are all there, and the position still sells", async () => {
  const dataDir = dataFolder();
  const first = await startPractice(dataDir);
  onTestFinished(() => void first.stop());
  let client = await enterPractice(first.url);
  const { mint } = await first.drill("launch", { launchpad: "pump", symbol: "KEEP" });
  await (await client.socket()).trade({ tokenAddress: mint, side: "buy" });
  const stored = async () => [
    await client.get("/wallets"),
    await client.get("/orders"),
    (await client.get("/positions")).map(({ id, balanceRaw, valueLamports, symbol }: Record<string, string>) => [
      id,
      balanceRaw,
      valueLamports,
      symbol,
    ]),
  ];
  const before = await stored();
  expect(runCommand([], { DATA_DIR: dataDir, PORT: "0" })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/another Mintwire is using it/),
  });
  expect(await first.stop()).toBe(0);

  const second = await startPractice(dataDir);
  onTestFinished(async () => void (await second.stop()));
  client = await enterPractice(second.url);
  expect(await stored()).toEqual(before);
  expect((await (await client.socket()).trade({ tokenAddress: mint, side: "sell", amount: 100 })).status).toBe(
    "filled",
  );
});

test.each(["before the node has it", "once the node has it"])(
  "SIGKILL in the middle of a trade, %s, loses nothing and doubles nothing",
  async (moment) => {
    const net = await startNet();
    const env = { ...net.env, DATA_DIR: dataFolder(), PORT: "0" };
    const setUp = await startServer(readConfig(env, "live"), strictLog());
    const { id: userId } = await setUp.engine.users.admit("owner", { username: "Owner", photoUrl: null });
    const { address } = await setUp.engine.wallets.add(userId, "Main", setUp.engine.vault.generate());
    const { accessToken } = await setUp.engine.sessions.begin(userId);
    await setUp.close();
    net.world.chain.fund(address, 5_000_000_000n);
    const { mint } = net.world.drills.launch({ symbol: "KILL" });

    const node = createServer(async (request, response) => {
      const call = (await json(request)) as { method: string };
      const sending = call.method === "sendTransaction";
      if (sending && moment === "before the node has it") return void doomed.stop("SIGKILL");
      const { body } = await callJson(net.url, "POST", call);
      if (sending) await doomed.stop("SIGKILL");
      response.end(JSON.stringify(body));
    }).listen(0, "127.0.0.1");
    await once(node, "listening");
    onTestFinished(() => void node.close().closeAllConnections());
    const ready = /Open (http\S+)/;
    const doomed = await startCommand(
      ["--live"],
      { ...env, SOLANA_RPC_URL: `http://127.0.0.1:${(node.address() as AddressInfo).port}` },
      ready,
    );
    onTestFinished(() => void doomed.stop("SIGKILL"));

    const request = { tradeId: "once", tokenAddress: mint, side: "buy", amountLamports: "500000000" };
    const died = once(doomed.child, "close");
    await apiClient(new URL(doomed.match[1]!).origin, accessToken)
      .call("POST", "/orders", request)
      .catch(() => {});
    expect(await died).toEqual([null, "SIGKILL"]);

    const revived = await startCommand(["--live"], env, ready);
    onTestFinished(async () => void (await revived.stop()));
    const client = apiClient(new URL(revived.match[1]!).origin, accessToken);
    await client.call("POST", "/orders", request);
    await expect.poll(() => client.get("/orders")).toMatchObject([{ tradeId: "once", status: "filled" }]);
    expect(net.world.chain.recordsMentioning(address)).toHaveLength(1);
    expect(await client.get("/positions")).toMatchObject([
      { balanceRaw: String(net.world.floor.holding(net.world.floor.coins.get(mint)!, address)), unknownCostRaw: "0" },
    ]);
  },
);

test("no file in the data folder holds a wallet's key in the clear", async () => {
  const [net, dataDir] = [await startNet(), dataFolder()];
  const server = await startServer(readConfig({ ...net.env, DATA_DIR: dataDir, PORT: "0" }, "live"), strictLog());
  const { secretKey, publicKey } = Keypair.generate();
  const { id } = await server.engine.users.admit("owner", { username: "Owner", photoUrl: null });
  await server.engine.wallets.add(id, "Main", server.engine.vault.seal(secretKey));
  await server.close();
  const files = Buffer.concat(
    readdirSync(dataDir, { recursive: true })
      .map((name) => join(dataDir, name))
      .filter((path) => statSync(path).isFile())
      .map((path) => readFileSync(path)),
  );
  const seed = Buffer.from(secretKey.subarray(0, 30));
  expect(files.includes(publicKey.toBase58())).toBe(true);
  for (const form of [
    seed,
    seed.toString("hex"),
    seed.toString("base64"),
    seed.toString("base64url"),
    bs58.encode(secretKey),
  ])
    expect(files.includes(form)).toBe(false);
});
