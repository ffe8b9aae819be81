import { expect, test } from "vitest";
import { namedAddress } from "../../practice/chain/addresses";
import { enterPractice } from "../support/api-client";
import { startStack } from "../support/stack";

test("a script with only the fixed interfaces goes from a post to a closed position", async () => {
  const { url, drills } = await startStack();
  const client = await enterPractice(url);
  const socket = await client.socket();
  expect(await client.get("/wallets")).toMatchObject([{ isActive: true }, { isActive: false }]);
  expect((await client.get("/settings")).tradingPreferences.slippagePercentage).toBe(10);

  const { mint: named } = drills.launch({ symbol: "NAMED" });
  const { postId } = drills.post({ text: `Look 👀 ${named}` });
  const { mint } = drills.launch({ symbol: "CITES", postId });
  drills.launch({ symbol: "OTHER" });
  expect((await socket.next("new_post")).id_str).toBe(postId);
  socket.send("subscribe", { postId });
  const coins = await socket.next("token_refresh", (list) => list.length === 2);
  expect(coins).toMatchObject([
    { mint: named, link: "address" },
    { mint, link: "citation" },
  ]);

  socket.send("arm", { mint });
  expect(await socket.next("armed")).toEqual({ mint });
  const bought = await socket.trade({ tokenAddress: mint, side: "buy" });
  expect(await socket.next("trade_response")).toEqual({
    success: true,
    tradeId: bought.tradeId,
    signature: bought.signature,
  });
  expect(await client.get("/positions")).toMatchObject([{ mint, symbol: "CITES", balanceRaw: bought.fill!.tokensRaw }]);
  await socket.trade({ tokenAddress: mint, side: "sell", amount: 100 });
  expect(await client.get("/positions")).toEqual([]);
  expect(await client.get("/orders")).toMatchObject([
    { status: "filled", side: "sell" },
    { tradeId: bought.tradeId, status: "filled" },
  ]);
});

test("bad input gets an error that names the cause, nothing is signed, and the socket stays up", async () => {
  const { url, drills, engine } = await startStack();
  const client = await enterPractice(url);
  const socket = await client.socket();
  const { mint } = drills.launch({ symbol: "PEPE" });
  const [{ walletAddress }] = await client.get("/wallets");

  const frames: [string, RegExp][] = [
    ["{", /not JSON/],
    ["null", /must be an object/],
    ['{"method":"dance"}', /method/],
    ['{"method":"subscribe"}', /postId/],
    ['{"method":"trade","data":{"side":"buy"}}', /tradeId: is required/],
  ];
  for (const [frame, cause] of frames) {
    socket.socket.send(frame);
    expect((await socket.next("error")).error).toMatch(cause);
  }

  const trades: [object, RegExp][] = [
    [{ side: "hold" }, /side: must be "buy" or "sell"/],
    [{ tokenAddress: "pepe" }, /tokenAddress: is not a Solana address/],
    [{ tokenAddress: namedAddress("nothing") }, /No coin has the mint/],
    [{ tokenAddress: walletAddress }, /That address is a wallet/],
    [{ amountLamports: "11000000000" }, /Not enough SOL/],
    [{ amountLamports: "0" }, /too small/],
    [{ amountLamports: "-5" }, /amountLamports: must be a whole number/],
    [{ amountLamports: "1.5" }, /amountLamports: must be a whole number/],
    [{ minOut: "999999999999999999" }, /less than its minimum/],
    [{ walletId: "another's" }, /no wallet with that id/],
    [{ tokenLaunchpad: "fourmeme" }, /BNB Chain/],
    [{ tradingPreferences: { slippagePercentage: 101 } }, /slippagePercentage: must be a percentage from 0 to 100/],
    ...[0, -1, 100.5, "half", undefined].map((amount): [object, RegExp] => [
      { side: "sell", amount },
      /amount: must be a percentage from 0.01 to 100/,
    ]),
    [{ side: "sell", amount: 50 }, /holds none of this coin/],
  ];
  for (const [index, [change, cause]] of trades.entries()) {
    const request = { tradeId: `bad-${index}`, tokenAddress: mint, side: "buy", ...change };
    socket.send("trade", request);
    expect(await socket.next("trade_response")).toEqual({
      success: false,
      tradeId: request.tradeId,
      error: expect.stringMatching(cause),
      code: expect.any(String),
    });
    const { status, body } = await client.call("POST", "/orders", request);
    expect([Math.floor(status / 100), body.error]).toEqual([4, expect.stringMatching(cause)]);
  }

  const headers = { authorization: `Bearer ${client.token}`, "content-type": "application/json" };
  const malformed = await fetch(`${url}/api/orders`, { method: "POST", headers, body: "{nope" });
  expect([malformed.status, await malformed.json()]).toEqual([
    400,
    { code: "request.invalid", error: expect.stringMatching(/JSON/) },
  ]);
  expect(await engine.db.selectFrom("orders").select("trade_id").where("signature", "is not", null).execute()).toEqual(
    [],
  );
  expect((await socket.trade({ tokenAddress: ` ${mint} `, side: "buy" })).status).toBe("filled");
});

test("strategies are created, edited, assigned and deleted, and impossible ones are refused with the cause", async () => {
  const { url } = await startStack();
  const client = await enterPractice(url);
  const path = "/automations/strategies";
  const refusal = async (method: string, at: string, body?: object) => {
    const reply = await client.call(method, at, body);
    return `${reply.status} ${reply.body.error}`;
  };
  const stop = { sl_trigger_percentage: -20, sl_sell_percentage: 100 };

  expect(await refusal("POST", path, { name: " " })).toBe("400 name: is required");
  expect(await refusal("POST", path, { name: "A", tp2_trigger_percentage: 50 })).toBe(
    "400 Take profit 2 needs both a trigger and a sell percentage.",
  );
  expect(await refusal("POST", path, { name: "A", ...stop, sl_trigger_percentage: 100 })).toMatch(
    /^400 sl_trigger_percentage: must be a fall/,
  );
  expect(await refusal("POST", path, { name: "A", ...stop, sl_sell_percentage: 101 })).toMatch(
    /^400 sl_sell_percentage/,
  );
  expect(await refusal("POST", path, { name: "A", tp1_trigger_percentage: -5, tp1_sell_percentage: 10 })).toMatch(
    /^400 tp1_trigger_percentage/,
  );

  const made = await Promise.all(
    [1, 2, 3, 4, 5, 6].map((number) => client.call("POST", path, { name: `Plan ${number}`, ...stop })),
  );
  expect(made.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 200, 409]);
  const [{ id }] = await client.get(path);
  expect(await refusal("PATCH", `${path}/${id}`, { sl_sell_percentage: null })).toMatch(/^400 Stop loss needs both/);
  const edited = await client.call("PATCH", `${path}/${id}`, {
    sl_trigger_percentage: null,
    sl_sell_percentage: null,
    creator_sell_percentage: 50,
  });
  expect(edited.body).toMatchObject({
    id,
    name: expect.stringMatching(/^Plan/),
    sl_trigger_percentage: null,
    creator_sell_percentage: 50,
  });

  const [wallet] = await client.get("/wallets");
  const assigned = async () => (await client.get("/wallets"))[0].automation_strategy_id;
  await client.call("PUT", `/wallets/${wallet.id}/strategy`, { strategyId: id });
  expect(await assigned()).toBe(id);
  await client.call("DELETE", `${path}/${id}`);
  expect(await assigned()).toBeNull();
  expect(await refusal("PUT", `/wallets/${wallet.id}/strategy`, { strategyId: id })).toMatch(/^404 .*deleted/);
  expect(await refusal("PATCH", `${path}/${id}`, { name: "Back" })).toMatch(/^404/);
  expect(await refusal("PUT", "/positions/none/exits", { source: "none" })).toMatch(/^404 You have no open position/);
});
