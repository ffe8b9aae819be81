import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { installLive, serve } from "../operations/support";
import { apiClient, callJson } from "../support/api-client";
import { startCommand } from "../support/command";

const RPC_KEY = "a-providers-key";

test("the process outlives a bug with its secrets hidden, and on SIGTERM finishes an order, refuses the next and tells sockets", async () => {
  const { net, env, server, start, token } = await installLive();
  await server.close();
  const { mint } = net.world.drills.launch({ symbol: "LAST" });
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  let held = false;
  const node = await serve(async (request, response) => {
    const call = await text(request);
    if (call.includes(mint)) await ((held = true), released);
    response.end(JSON.stringify((await callJson(net.url, "POST", JSON.parse(call))).body));
  });
  const bug = join(env.DATA_DIR, "bug.cjs");
  writeFileSync(bug, 'process.on("SIGUSR2", () => { throw new Error(`no ${process.env.SOLANA_RPC_URL}`); });');
  const running = await startCommand(
    ["--live"],
    { ...env, SOLANA_RPC_URL: `${node}/?id=${RPC_KEY}`, NODE_OPTIONS: `--require ${bug}` },
    /Open (http\S+)/,
  );
  onTestFinished(() => void running.stop("SIGKILL"));

  running.child.kill("SIGUSR2");
  await expect.poll(running.output).toContain("uncaught error");
  expect(running.output()).not.toContain(RPC_KEY);
  expect(JSON.parse(/.*uncaught error.*/.exec(running.output())![0]).err.stack).toContain("?id=[redacted]");

  const client = apiClient(running.match[1]!, token);
  const socket = await client.socket();
  const closed = once(socket.socket, "close");
  const underWay = client.call("POST", "/orders", { tradeId: "taken", side: "buy", tokenAddress: mint });
  await expect.poll(() => held).toBe(true);
  const exited = running.stop();
  await expect.poll(async () => (await client.call("GET", "/orders")).body.code).toBe("service.unavailable");
  socket.send("trade", { tradeId: "late", side: "buy", tokenAddress: mint });
  expect(await socket.next("trade_response")).toMatchObject({
    tradeId: "late",
    success: false,
    code: "service.unavailable",
  });

  release();
  expect(await underWay).toMatchObject({ status: 200, body: { status: "pending" } });
  expect((await closed).map(String)).toEqual(["1001", "The server is shutting down."]);
  expect(await exited).toBe(0);
  const next = apiClient((await start()).url, token);
  await expect.poll(() => next.get("/orders")).toMatchObject([{ tradeId: "taken", status: "filled" }]);
});
