import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { readConfig } from "../../cli/config";
import { practiceNetFile } from "../../cli/data/data-folder";
import { startServer } from "../../cli/wiring/server";
import { systemClock } from "../../protocol/base/clock";
import type { Mode } from "../../protocol/instance/instance";
import { apiClient, callJson } from "../support/api-client";
import { PATIENT_BUYS, untilHealthy } from "../support/command";
import { startNet } from "../support/stack";
import { strictLog } from "../support/strict-log";
import { tempFolder } from "../support/temp-folder";
import { MASTER_KEY, readFixture } from "./fixtures";
import type { recordUser } from "./record-user";
import { readStored } from "./stored";

type User = Awaited<ReturnType<typeof recordUser>>;

const HOUR_MS = 3_600_000;

/** A `DATA_DIR` as the release left it, with the practice net and the master key, and with `files` beside them. */
export function releasedFolder(...files: string[]) {
  const { path, remove } = tempFolder();
  onTestFinished(remove);
  mkdirSync(join(path, "practice"));
  writeFileSync(join(path, "practice/master.key"), MASTER_KEY, { mode: 0o600 });
  for (const name of ["practice-net.db", ...files]) writeFileSync(join(path, "practice", name), readFixture(name));
  return path;
}

/** Starts today's server on the release's data, and comes back with the cookie of the release's session. */
export async function reopen(user: User, mode: Mode, env: { DATA_DIR: string } & Record<string, string>) {
  // Sessions and resting orders lapse, so the date is always an hour after the recording.
  const shiftMs = user.at + HOUR_MS - Date.now();
  const date = vi.spyOn(systemClock, "now").mockImplementation(() => Date.now() + shiftMs);
  onTestFinished(() => date.mockRestore());

  const net = await startNet({ stateFile: practiceNetFile(join(env.DATA_DIR, "practice")) });
  const server = await startServer(readConfig({ ...net.env, ...PATIENT_BUYS, PORT: "0", ...env }, mode), strictLog());
  onTestFinished(() => server.close());
  const { url } = server;
  await untilHealthy(url);
  const { status, body } = await callJson(`${url}/api/auth/refresh`, "GET", undefined, { cookie: user.cookie! });
  expect(status).toBe(200);
  return { net, api: apiClient(url, body.user.accessToken), script: apiClient(url, user.apiKey) };
}

export async function expectWholeAndTrading(user: User, { net, api, script }: Awaited<ReturnType<typeof reopen>>) {
  const { stored, wallet, dipMint } = user;
  await expect.poll(() => readStored(api)).toMatchObject(stored);

  // The API key keeps its cap on an order.
  const buy = (amountLamports: string) =>
    script.call("POST", "/orders", { tradeId: amountLamports, side: "buy", tokenAddress: dipMint, amountLamports });
  expect((await buy("2000001")).body).toMatchObject({ code: "limit.exceeded" });

  // Each stop sells, and the resting buy fills with its own exits. All are signed with the key that the release sealed.
  for (const { mint } of [...stored.exits, { mint: dipMint }]) net.world.drills.move({ mint, percent: -45 });
  await expect
    .poll(async () => (await api.get("/automations")).protections)
    .toMatchObject([{ mint: dipMint, levels: [{ id: "sl" }, { id: "tp1" }] }]);
  expect(await script.get("/positions")).toHaveLength(1);
  expect((await buy("2000000")).status).toBe(200);

  // The wallet began with 10 SOL. The release sent a withdrawal and four trades; since then came five trades, and the
  // closing of three empty accounts.
  const statement = () => api.get(`/wallets/${wallet.id}/statement`);
  await expect.poll(statement).toHaveLength(13);
  const getBalance = { method: "getBalance", params: [wallet.walletAddress, { commitment: "confirmed" }] };
  const { body } = await callJson(net.url, "POST", { jsonrpc: "2.0", id: 1, ...getBalance });
  const total = (await statement()).reduce((sum, { changeLamports }) => sum + Number(changeLamports), 0);
  expect(total).toBe(body.result.value - 10e9);

  // The release kept no market cap with a buy.
  const trips = await api.get("/journal");
  expect(trips).toMatchObject(stored.exits.map(() => ({ postId: null, entryMarketCapUsd: null })));
  const realisedIn = (rows) => rows.reduce((sum, { realisedLamports }) => sum + Number(realisedLamports), 0);
  expect(realisedIn(trips)).toBe(realisedIn((await api.get("/history/daily")).days));
}
