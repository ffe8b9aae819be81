import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { callJson, enterPractice } from "../support/api-client";
import { startPractice } from "../support/command";
import { tempFolder } from "../support/temp-folder";
import { FILES, fixture, MASTER_KEY, readStored } from "./stored";

test("the data folder of release f354226 opens whole, and its stops still fire", async () => {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  const data = join(folder.path, "practice");
  mkdirSync(data);
  writeFileSync(join(data, "master.key"), MASTER_KEY, { mode: 0o600 });
  for (const name of FILES) writeFileSync(join(data, name), gunzipSync(readFileSync(fixture(`${name}.gz`))));
  const { url, netUrl, drill, stop } = await startPractice(folder.path);
  onTestFinished(async () => void (await stop()));
  const api = await enterPractice(url);

  const stored = JSON.parse(readFileSync(fixture("stored.json"), "utf8"));
  await expect.poll(() => readStored(api)).toMatchObject(stored);
  for (const { mint } of stored.exits) await drill("move", { mint, percent: -45 });
  await expect.poll(() => api.get("/positions")).toEqual([]);

  // The wallet began with 10 SOL. Its statement holds what the release sent, and the sales and closes since.
  const [{ id, walletAddress }] = stored.wallets;
  const statement = () => api.get(`/wallets/${id}/statement`);
  await expect.poll(statement, { timeout: 15_000 }).toHaveLength(10);
  const { body } = await callJson(netUrl, "POST", {
    jsonrpc: "2.0",
    id: 1,
    method: "getBalance",
    params: [walletAddress, { commitment: "confirmed" }],
  });
  const total = (await statement()).reduce((sum, { changeLamports }) => sum + Number(changeLamports), 0);
  expect(total).toBe(body.result.value - 10e9);

  // The release kept no market cap with a buy.
  const trips = await api.get("/journal");
  expect(trips).toMatchObject(stored.exits.map(() => ({ postId: null, entryMarketCapUsd: null })));
  const realisedIn = (rows) => rows.reduce((sum, { realisedLamports }) => sum + Number(realisedLamports), 0);
  expect(realisedIn(trips)).toBe(realisedIn((await api.get("/history/daily")).days));
});
