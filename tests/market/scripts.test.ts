import { expect, test } from "vitest";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import { startStack } from "../support/stack";

const FIGURES = {
  marketCap: expect.any(Number),
  volume: expect.any(Number),
  holders: expect.any(Number),
  bondingCurveProgress: expect.any(Number),
  devWalletPercent: expect.any(Number),
  top10Percent: expect.any(Number),
  bundlePercentage: expect.any(Number),
  sniperPercentage: expect.any(Number),
};

test("a script that asks once, about coins that nobody has looked at, gets their figures", async () => {
  const { drills, engine, signIn } = await startStack();
  const { get, socket } = await signIn("ann");
  const client = await socket();
  const launch = async () => {
    const { mint } = drills.launch({ symbol: "PEPE" });
    await expect.poll(() => engine.coins.get(mint)).toBeDefined();
    return mint;
  };
  const search = async (query: object) => {
    client.send("search_tokens", query);
    return (await client.next("search_tokens_response"))[0];
  };
  const filters = { ...defaultSettings.tokenFilters, numberOfHolders: { min: 1, max: null } };

  const mint = await launch();
  expect(await get("/coins/index")).toMatchObject([{ mint, marketCap: FIGURES.marketCap }]);
  for (const ask of [
    async (mint: string) => (await get(`/coins/${mint}`)).coin,
    (mint: string) => get(`/coins/resolve?q=${mint}`),
    (mint: string) => search({ mint }),
    (mint: string) => search({ mints: [mint] }),
    () => search({ list: "new" }),
    () => search({ list: "new", filters }),
  ]) {
    const mint = await launch();
    expect(await ask(mint), String(ask)).toMatchObject({ mint, ...FIGURES });
  }

  client.send("keep_coins", { mints: [mint] });
  client.send("subscribe", { mint });
  client.send("watch_chart", { mint, seconds: 1 });
  expect(await client.next("token_refresh", ([coin]) => coin?.volume)).toMatchObject([{ mint, ...FIGURES }]);
  expect((await client.next("chart", ({ history }) => history === "complete")).trades).not.toEqual([]);
  expect(client.messages.filter(({ type }) => type === "error")).toEqual([]);
});
