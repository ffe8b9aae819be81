import { join } from "node:path";
import { expect, test } from "vitest";
import { addressesIn } from "../../protocol/text/addresses";
import { clashesOf, keysIn, yieldedKeys } from "../../src/commands/keymap/changes";
import { readKeymap } from "../../src/commands/keymap/read-keymap";
import { lineCommand } from "../../src/commands/order-line/saved-lines";
import { paneIds } from "../../src/panes";
import { builtInCommands } from "../../src/panes/commands";
import { readLayouts } from "../../src/state/layout/saved-layouts";
import { runCommand } from "../support/command";
import { readJsonFixture } from "./fixtures";
import { expectWholeAndTrading, releasedFolder, reopen } from "./reopen";
import { readStored } from "./stored";

const user = readJsonFixture("sqlite-user.json");
const { stored } = user;

test("the release's SQLite data opens whole, and its stops, resting buy, session and API key work", async () => {
  await expectWholeAndTrading(user, await reopen(user, "practice", { DATA_DIR: releasedFolder("mintwire.db") }));
});

test("the release's backup restores whole, apart from its resting orders, which are cancelled", async () => {
  const DATA_DIR = releasedFolder("backup.db");
  const restored = runCommand(["restore", join(DATA_DIR, "practice/backup.db"), "--practice"], { DATA_DIR });
  expect(restored).toMatchObject({ status: 0, stdout: expect.stringContaining("2 resting order(s) were cancelled") });
  const { api } = await reopen(user, "practice", { DATA_DIR });
  const resting = stored.resting.map((order) => ({ ...order, status: "cancelled" }));
  await expect.poll(() => readStored(api)).toMatchObject({ ...stored, resting });
});

test("the terminal reads the release's layouts and watchlist whole", () => {
  expect(readLayouts(stored.layouts, paneIds)).toEqual(JSON.parse(stored.layouts).layouts);
  expect(addressesIn(stored.watchlist)).toEqual(JSON.parse(stored.watchlist).mints);
});

test("the terminal reads the release's keymap whole, and no newer command takes a key that the user bound", () => {
  const keymap = JSON.parse(stored.keymap);
  expect(readKeymap(stored.keymap)).toEqual({ value: keymap });
  const lines = keymap.lines.map(lineCommand);
  const all = [...builtInCommands, ...lines];
  const bound = [...Object.entries<string[]>(keymap.keys), ...lines.map(({ id, keys }) => [id, keys])];
  for (const [id, keys] of bound) {
    const command = all.find((candidate) => candidate.id === id)!;
    expect(keysIn(keymap, all, command)).toEqual(keys);
    expect(keys.flatMap((key) => clashesOf(keymap, all, command, key))).toEqual([]);
  }
  const wantedByDefaults = all.flatMap((command) => yieldedKeys(keymap, all, command)).map(({ binding }) => binding);
  expect(wantedByDefaults).toEqual(expect.arrayContaining(["g j", "shift+n", "alt+1", "alt+2"]));
});
