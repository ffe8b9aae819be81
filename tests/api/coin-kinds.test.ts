import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { PUMP_KINDS } from "../../practice/programs/launchpad";
import { stop } from "../automation/guarded";
import { callJson } from "../support/api-client";
import { newKey } from "../support/funds-rig";
import { startStack } from "../support/stack";

test("on a free plan, a live server goes from a post to a fired stop on each kind of pump coin", async () => {
  const env = { MASTER_KEY: randomBytes(32).toString("base64") };
  const { net, signIn } = await startStack({ mode: "live", env });
  const drill = async (name: string, body: object) => (await callJson(`${net.url}/drill/${name}`, "POST", body)).body;
  await drill("node", { provider: "helius-free" });
  const client = await signIn("ada");
  const key = newKey();
  await callJson(net.url, "POST", { jsonrpc: "2.0", id: 1, method: "requestAirdrop", params: [key.address, 5e9] });
  await client.call("POST", "/wallets", { walletName: "Main", privateKey: key.text });
  const socket = await client.socket();

  for (const kind of [undefined, ...PUMP_KINDS]) {
    const { postId } = await drill("post", { text: `Is it a ${kind ?? "plain"} coin?` });
    await socket.next("new_post", ({ id_str }) => id_str === postId);
    const { mint } = await drill("launch", { symbol: "KIND", postId, kind });
    socket.send("subscribe", { postId });
    await socket.next("token_refresh", (coins) => coins.some((coin) => coin.mint === mint));

    const bought = await socket.trade({ tokenAddress: mint, side: "buy", exits: stop(20) });
    expect(bought, kind).toMatchObject({ status: "filled", venue: kind === "usdc" ? "jupiter" : "pump" });
    await drill("move", { mint, percent: -40 });
    const isExit = (order: typeof bought) =>
      order.mint === mint && order.origin === "exit" && order.status !== "pending";
    expect(await socket.next("order_update", isExit), kind).toMatchObject({
      status: "filled",
      fill: { tokensRaw: bought.fill!.tokensRaw },
    });
  }
  expect(await client.get("/positions")).toEqual([]);
});
