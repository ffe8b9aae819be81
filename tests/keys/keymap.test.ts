import { describe, expect, test } from "vitest";
import { decodeText } from "../../protocol/base/decode-text";
import { type Command, spends } from "../../src/commands/command";
import { readBinding } from "../../src/commands/keymap/binding-text";
import { clashesOf, conflictsOf, keysIn, withKeys, withoutClashes } from "../../src/commands/keymap/changes";
import { DEFAULT_KEYMAP } from "../../src/commands/keymap/keymap";
import { readKeymap } from "../../src/commands/keymap/read-keymap";
import { builtInCommands as all } from "../../src/panes/commands";

const byId = (wanted: string) => all.find(({ id }) => id === wanted) as Command;

describe("the default keys", () => {
  test("every command has its own id, and keys that a press can produce", () => {
    expect(new Set(all.map(({ id }) => id)).size).toBe(all.length);
    for (const binding of all.flatMap(({ keys = [] }) => keys))
      expect(readBinding(binding)).toEqual({ value: binding });
  });

  test("none is another's, or the start of another's, in the same pane", () => {
    const conflicts = all.flatMap((command) =>
      (command.keys ?? []).flatMap((key) =>
        clashesOf(DEFAULT_KEYMAP, all, command, key).map((clash) => `${key}: ${command.id}, ${clash.command.id}`),
      ),
    );
    expect(conflicts).toEqual([]);
  });

  test("nothing that spends repeats or works in a text field", () => {
    expect(all.filter((command) => spends(command) && (command.repeats || command.worksWhileTyping))).toEqual([]);
  });
});

describe("remapping", () => {
  const buy = byId("trade.quickBuy");

  test("a key conflicts with the sequences that it begins, and with the key that begins it", () => {
    const rivals = (binding: string) => clashesOf(DEFAULT_KEYMAP, all, buy, binding).map(({ command }) => command.id);
    expect(rivals("g")).toEqual(expect.arrayContaining(["go.feed", "go.tokens"]));
    expect(rivals("j x")).toEqual(["cursor.down"]);
    expect(rivals("alt+b")).toEqual([]);
  });

  test("taking a key leaves its owner the others, and going back to the default stores nothing", () => {
    const freed = withoutClashes(DEFAULT_KEYMAP, all, clashesOf(DEFAULT_KEYMAP, all, buy, "j"));
    const changed = withKeys(freed, buy, ["j"]);
    expect(changed.keys).toEqual({ "cursor.down": ["arrowdown"], "trade.quickBuy": ["j"] });
    expect(withKeys(changed, buy, ["b"]).keys).toEqual({ "cursor.down": ["arrowdown"] });
  });
});

describe("a default key yields to the user's own", () => {
  const line = (key: string): Command => ({ id: `line.${key}`, title: "buy 1", group: "Trade", keys: [key] });

  test.each<[string, Record<string, string[]>, Command[], string, string[]]>([
    ["a remapped command", { "trade.bigBuy": ["alt+1"] }, [], "preset.switch.1", []],
    ["a saved line", {}, [line("alt+2")], "preset.switch.2", []],
    ["a sequence that it begins", {}, [line("alt+3 enter")], "preset.switch.3", []],
    ["a key that begins it", { "trade.bigBuy": ["g"] }, [], "go.feed", []],
    ["a pane's key, if it works anywhere", { "tokens.watch": ["alt+1"] }, [], "preset.switch.1", []],
    ["only that key", {}, [line("j")], "cursor.down", ["arrowdown"]],
    ["not to a sequence that ends otherwise", {}, [line("s 1")], "trade.sell.50", ["s 5"]],
    ["not to another pane's key", { "tokens.watch": ["e"] }, [], "feed.expand", ["e"]],
  ])("%s", (_, keys, lines, id, left) => {
    const keymap = { ...DEFAULT_KEYMAP, keys };
    const commands = [...all, ...lines];
    expect(keysIn(keymap, commands, byId(id))).toEqual(left);
    for (const own of [...Object.keys(keys).map(byId), ...lines]) {
      expect(keysIn(keymap, commands, own)).toEqual(keys[own.id] ?? own.keys);
      expect(conflictsOf(keymap, commands, own)).toEqual([]);
    }
  });

  test("two keys of the user's own still conflict", () => {
    const keymap = { ...DEFAULT_KEYMAP, keys: { "trade.bigBuy": ["q"] } };
    expect(conflictsOf(keymap, [...all, line("q")], byId("trade.bigBuy"))).toMatchObject([{ binding: "q" }]);
  });
});

describe("a keymap file", () => {
  const keymap = {
    version: 1,
    keys: { a: ["mod+shift+k"], b: ["g f", "escape"], c: [] },
    lines: [{ key: "alt+1", line: "buy 0.5" }],
  };

  test("means the same as people and editors write it", () => {
    const keys = { a: "Shift + Cmd + K", b: [" g then F", "Esc"], c: null };
    const text = `\ufeff${JSON.stringify({ keys, lines: [{ key: "Option-1", line: " buy 0.5 " }] }, null, "\t")}\r\n`;
    const utf16 = Buffer.from(text, "utf16le");
    for (const bytes of [Buffer.from(text), utf16, Buffer.from(utf16).swap16()])
      expect(readKeymap(decodeText(bytes))).toEqual({ value: keymap });
  });

  test.each([
    ['{"keys": {', /not JSON/],
    ["[]", /object/],
    ['{"layouts": []}', /layouts/],
    ['{"version": 2}', /later Mintwire/],
    ['{"keys": {"a": ["hyper+b"]}}', /keys\.a\.0: "hyper"/],
    ['{"keys": {"a": ["ctrl+w"]}}', /browser needs/],
    ['{"lines": [{"key": "q", "line": "buy 1,000"}]}', /lines\.0.*could mean/],
    ['{"lines": [{"key": "enter", "line": "buy 1"}]}', /cannot begin with Enter/],
    ['{"lines": [{"key": "q", "line": "buy 1"}, {"key": "Q", "line": "buy 2"}]}', /same key/],
  ])("%s is refused with its cause", (text, cause) => {
    expect(readKeymap(text).error).toMatch(cause);
  });
});
