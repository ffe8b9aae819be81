import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { makeRecording, type Move } from "../research/made-recordings";
import { enterPractice } from "../support/api-client";
import { startPractice } from "../support/command";
import { tempFolder } from "../support/temp-folder";
import { finishCommand } from "./support";

const HOUR_MS = 3_600_000;
const LINE = "when @caller coin dev<5 buy 0.5";
const CONTROLS = /[^\P{Cc}\n]|\p{Bidi_Control}/u;

const moves = (sols: Move["sol"][], dev = 1): Move[] =>
  sols.map((sol, step) => ({ afterMs: step === 0 ? 0 : 60_000, coin: 0, sol, dev }));

function record(folder: string) {
  mkdirSync(folder, { recursive: true });
  const posts = [moves([10, 40]), moves([10, "gap", 11]), moves([10, 10], 8), moves([10, 10], 9), moves([10])];
  for (const [place, made] of posts.entries()) {
    const at = Date.now() - (10 - place) * HOUR_MS;
    const { name, lines } = makeRecording(made, { at, handle: "caller", symbol: "A\x1b[2J\x9b\u202e\nB" });
    writeFileSync(join(folder, name), place === 4 ? "ruined" : gzipSync(lines));
  }
}

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => [
    entry.name,
    entry.isFile() && readFileSync(join(entry.parentPath, entry.name), "base64"),
  ]);

test("mintwire replay answers as the server does, whether or not that is running, and changes nothing", async () => {
  const { path, remove } = tempFolder();
  onTestFinished(remove);
  const replay = (...args: string[]) => finishCommand(["replay", ...args], { DATA_DIR: path });
  const refused = (reason: RegExp) => ({ status: 1, stdout: "", stderr: expect.stringMatching(reason) });
  expect(await replay(LINE)).toEqual(refused(/^mintwire: There are no recordings in /));
  expect(await replay("when @caller coin buy")).toEqual(refused(/^mintwire: Say how much SOL/));
  expect(readdirSync(path)).toEqual([]);

  record(join(path, "practice/recordings"));
  const server = await startPractice(path);
  onTestFinished(() => server.stop());
  const trader = await enterPractice(server.url);
  // These are only in the write-ahead log of a database that the server keeps locked.
  const [wallet] = await trader.get("/wallets");
  const levels = { tp1_trigger_percentage: 50, tp1_sell_percentage: 100 };
  const strategy = (await trader.call("POST", "/automations/strategies", { name: "Quick", ...levels })).body;
  await trader.call("PUT", `/wallets/${wallet.id}/strategy`, { strategyId: strategy.id });

  const served = (await trader.call("POST", "/research/replay", { line: LINE, everyPost: true })).body;
  expect(served.trades.map(({ ending }) => ending)).toEqual(["tp", "open"]);
  const json = (await replay(LINE, "--every-post", "--json")).stdout;
  expect(JSON.parse(json)).toEqual(served);
  expect(json).not.toMatch(CONTROLS);

  await server.stop();
  const before = filesIn(path);
  const { status, stdout, stderr } = await replay(LINE, "--every-post");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).not.toMatch(CONTROLS);
  expect(stdout).toMatch(/^Simulated.*\nBuys 0.5 SOL with 10% slippage. Exits: the strategy Quick.\n.* 1.5 s after/);
  expect(stdout).toContain("Left out 1 damaged recording.");
  expect(stdout).toContain(`+${(served.trades[0].realisedLamports / 1e9).toFixed(4)} SOL`);
  expect(stdout).toMatch(/@caller .*% {2}tp\n.*@caller .*% {2}still open, met a gap\n/);
  expect(stdout).toMatch(/2 trades, \d+% won/);
  expect(stdout).toMatch(/Skipped 2 posts:\n {2}2 {2}Its .* is not under 5%.\n$/);
  expect(filesIn(path)).toEqual(before);
});
