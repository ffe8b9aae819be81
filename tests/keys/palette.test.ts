import { beforeEach, expect, test, vi } from "vitest";
import type { Command } from "../../src/commands/command";
import { rowCommands } from "../../src/commands/command";
import { dispatch } from "../../src/commands/dispatch";
import { commandEntries, spellsCommand } from "../../src/commands/palette/command-entries";
import { builtInCommands$ } from "../../src/commands/registry";
import { builtInCommands } from "../../src/panes/commands";
import { whyNameIsTaken } from "../../src/panes/shared/name-taken";
import { focusedPane$ } from "../../src/ui/focus";
import { toast } from "../../src/ui/toasts/toast";

const found = (query: string) => commandEntries(query, { setText: () => {} });

beforeEach(() => {
  const explained = vi.spyOn(toast, "info").mockImplementation(() => undefined);
  builtInCommands$.set(builtInCommands);
  focusedPane$.set("feed");
  return () => explained.mockRestore();
});

test.each([
  ["stop loss", "Set this position's exits"],
  ["Stop-loss", "Create Strategy"],
  ["take profit", "Set this position's exits"],
  ["help", "Show all keys"],
  ["log out", "Logout"],
  ["sign out", "Logout"],
  ["Sell enough", "Sell enough to take the stake back"],
])("%s finds %s", (query, title) => {
  expect(found(query).map((entry) => entry.title)).toContain(title);
});

test("the start of a command's title is not an order line, but a share or a ticker is", () => {
  expect(["Sell enough", "sell enough to ", "buy the freezable"].filter(spellsCommand)).toHaveLength(3);
  expect(["sell 100%", "sell 30%", "sell e", "sell eno", "buy the", "sell stake"].filter(spellsCommand)).toEqual([]);
});

test("another pane's command names its row, and with no row it runs by no route", () => {
  let row: string | undefined = "Buy 1 SOL of PEPE";
  const run = vi.fn();
  const onRow = rowCommands({ group: "Automations", pane: "automations", current: () => row, nameOf: String });
  const command: Command = onRow({ id: "cancel", title: "Cancel the order", run });
  builtInCommands$.set([command]);
  expect(found("cancel")).toMatchObject([{ group: "In other panes", detail: row }]);
  dispatch(command);
  expect(run.mock.calls).toEqual([[row]]);
  expect(focusedPane$.peek()).toBe("feed");

  row = undefined;
  expect(found("cancel")).toMatchObject([{ group: "Not available here", dimmed: true }]);
  found("cancel")[0]!.run(0);
  dispatch(command);
  expect(run).toHaveBeenCalledOnce();
});

test.each([{ when: () => false }, { exists: () => false }])("the dispatcher enforces %o", (condition) => {
  const run = vi.fn();
  dispatch({ id: "x", title: "X", group: "General", run, ...condition });
  expect(run).not.toHaveBeenCalled();
});

test("a name is taken however it is spaced or capitalised, but a stored duplicate may keep its own", () => {
  const names = ["Big Sells", "Big Sells", "Main"];
  expect(whyNameIsTaken("wallet", " big  sells", names)).toBe("You already have a wallet with this name.");
  expect(whyNameIsTaken("wallet", "MAIN", names, "Big Sells")).toBeDefined();
  expect(whyNameIsTaken("wallet", "Big sells", names, "Big Sells")).toBeUndefined();
  expect(whyNameIsTaken("wallet", "Other", names)).toBeUndefined();
});
