import { expect, test } from "vitest";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import { UserSettings } from "../../server/accounts/user-settings";
import { apiClient, callJson, enterPractice } from "../support/api-client";
import { startRig } from "../support/rig";
import { startStack } from "../support/stack";

test("a section is merged, normalised, announced, stored and kept from other users", async () => {
  const { signIn, engine, url } = await startStack();
  const [ann, bob] = [await signIn("ann"), await signIn("bob")];
  const socket = await ann.socket();
  const patch = (body: object) => ann.call("PATCH", "/settings", body);

  const blacklistedAccounts = ["@Name", " name ", "x.com/Name?s=21", "one, two\nthree"];
  const replies = await Promise.all([
    patch({ twitterFeed: { blacklistedAccounts } }),
    patch({ twitterFeed: { capacity: 5_000 } }),
    patch({ tokenFilters: { marketCap: { min: 2.5 } } }),
    patch({ tokenFilters: { marketCap: { max: 9_000 }, launchpad: ["ray", "pump", "ray"] } }),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  await socket.next("changed", ({ resource }) => resource === "settings");

  const { twitterFeed, tokenFilters } = defaultSettings;
  const expected = {
    ...defaultSettings,
    twitterFeed: { ...twitterFeed, capacity: 5_000, blacklistedAccounts: ["Name", "one", "two", "three"] },
    tokenFilters: { ...tokenFilters, marketCap: { min: 2.5, max: 9_000 }, launchpad: ["pump", "ray"] },
  };
  expect(await ann.get("/settings")).toEqual({ ...expected, activeWallet: null });
  expect(await new UserSettings(engine.db).of(ann.userId)).toEqual(expected);
  expect(await bob.get("/settings")).toMatchObject(defaultSettings);
  expect((await callJson(`${url}/api/settings`, "PATCH", { limits: {} })).status).toBe(401);

  await patch({ tokenFilters: { marketCap: { min: null } } });
  expect((await ann.get("/settings")).tokenFilters.marketCap).toEqual({ min: null, max: 9_000 });
});

test("a bad change is refused with its cause, and changes nothing", async () => {
  const ann = await (await startStack()).signIn("ann");
  const { body: before } = await ann.call("PATCH", "/settings", { tokenFilters: { volume: { max: 10 } } });
  const refused: [unknown, RegExp][] = [
    [{}, /exactly one of twitterFeed/],
    [{ limits: {}, twitterFeed: {} }, /exactly one/],
    [[], /JSON object/],
    [{ limits: null }, /limits: must be a JSON object/],
    [{ twiterFeed: {} }, /no setting called "twiterFeed"/],
    [{ tradingPreferences: { slipage: 1 } }, /tradingPreferences: has no setting called "slipage"/],
    [{ tradingPreferences: { quickBuyAmountSol: 0 } }, /quickBuyAmountSol: must be from/],
    [{ tradingPreferences: { quickBuyAmountSol: "0.5" } }, /quickBuyAmountSol/],
    [{ tradingPreferences: { bigBuyAmountSol: 0.1234567891 } }, /at most 9 decimals/],
    [{ tradingPreferences: { bigBuyAmountSol: 1, slippagePercentage: 101 } }, /from 0 to 100/],
    [{ twitterFeed: { minFollowerCount: 1.5 } }, /whole number/],
    [{ twitterFeed: { capacity: 5_001 } }, /from 1 to 5000/],
    [{ twitterFeed: { includeReplies: "yes" } }, /true or false/],
    [{ twitterFeed: { blacklistedAccounts: ["Two Words"] } }, /not a handle/],
    [{ twitterFeed: { blacklistedAccounts: [7] } }, /must be text/],
    [{ twitterFeed: { blacklistedAccounts: [Array.from({ length: 1_001 }, (_, n) => n).join()] } }, /at most 1000/],
    [{ tokenFilters: { volume: { min: 11 } } }, /volume.min: must not be above the maximum of 10/],
    [{ tokenFilters: { devHoldings: { max: 101 } } }, /at most 100%/],
    [{ tokenFilters: { launchpad: ["other"] } }, /launchpad/],
    [{ exitPreferences: { slippagePercentage: 60 } }, /above its cap of 50%/],
    [{ exitPreferences: { maxSlippagePercentage: 10 } }, /above its cap of 10%/],
    [{ userSettings: { theme: "blue" } }, /light, dark or system/],
    [{ presets: { active: 4 } }, /must be 1, 2 or 3/],
    [{ preset2: { salePriorityFeeSol: 2 } }, /salePriorityFeeSol: must be from 0 to 1/],
  ];
  for (const [change, cause] of refused) {
    const { status, body } = await ann.call("PATCH", "/settings", change);
    expect([change, status, body]).toEqual([
      change,
      400,
      { code: "request.invalid", error: expect.stringMatching(cause) },
    ]);
  }
  expect(await ann.get("/settings")).toEqual(before);
});

test("an API key can read the settings and the primary wallet, and cannot change them", async () => {
  const { url } = await startStack();
  const trader = await enterPractice(url);
  const caps = { perOrderLamports: "1", perDayLamports: "1", tipLamports: "1", slippagePercent: 1 };
  const script = apiClient(url, (await trader.call("POST", "/api-keys", { name: "script", ...caps })).body.key);
  const primary = (await trader.get("/wallets")).find((wallet: { isActive: boolean }) => wallet.isActive);
  expect((await script.get("/settings")).activeWallet).toBe(primary.id);
  expect((await script.call("PATCH", "/settings", { limits: { maxOrderSol: null } })).status).toBe(403);
});

test("the next order uses what was just saved", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.engine.settings.change(rig.userId, { tradingPreferences: { quickBuyAmountSol: 0.25 } });
  expect(await rig.trade({ side: "buy", tokenAddress: mint })).toMatchObject({
    status: "filled",
    amountIn: "250000000",
  });
});
