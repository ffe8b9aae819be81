import { describe, expect, test } from "vitest";
import type { Command } from "../../src/commands/command";
import { KeyResolver, PROMPT_MS, SEQUENCE_MS } from "../../src/commands/key-resolver";
import { strokeOf } from "../../src/commands/strokes";
import { VirtualClock } from "../support/virtual-clock";

describe("a key press is named the same on every layout", () => {
  test.each([
    ["US", "b", "KeyB", "", "b"],
    ["US", "B", "KeyB", "shift", "shift+b"],
    ["Caps Lock", "B", "KeyB", "", "b"],
    ["Caps Lock", "b", "KeyB", "shift", "shift+b"],
    ["AZERTY", "w", "KeyZ", "", "w"],
    ["AZERTY", "(", "Digit5", "", "5"],
    ["AZERTY", "5", "Digit5", "shift", "5"],
    ["AZERTY", "?", "KeyM", "shift", "?"],
    ["AZERTY", "m", "Semicolon", "", "m"],
    ["German", "z", "KeyY", "", "z"],
    ["German", "/", "Digit7", "shift", "/"],
    ["German on Windows", "{", "Digit7", "ctrl alt", "{"],
    ["German on Linux", "{", "Digit7", "AltGraph", "{"],
    ["Polish", "ś", "KeyS", "ctrl alt", "ś"],
    ["Russian", "и", "KeyB", "", "b"],
    ["Russian", "И", "KeyB", "shift", "shift+b"],
    ["Russian", "л", "KeyK", "ctrl", "mod+k"],
    ["Russian", "х", "BracketLeft", "", "["],
    ["Dvorak", "b", "KeyN", "", "b"],
    ["Dvorak", "x", "KeyB", "", "x"],
    ["Dvorak", "s", "Semicolon", "", "s"],
    ["Mac", "†", "KeyT", "alt", "alt+t"],
    ["Mac", "k", "KeyK", "meta", "mod+k"],
    ["number pad", "5", "Numpad5", "", "5"],
    ["IME", "Process", "KeyB", "", null],
    ["dead key", "Dead", "BracketLeft", "", null],
  ])("%s: %s at %s with '%s' is %s", (_, key, code, held, stroke) => {
    const has = (name: string) => held.split(" ").includes(name);
    const modifiers = { shiftKey: has("shift"), ctrlKey: has("ctrl"), altKey: has("alt"), metaKey: has("meta") };
    expect(strokeOf({ key, code, ...modifiers, getModifierState: has })).toBe(stroke);
  });
});

function setUp(...more: Partial<Command>[]) {
  const ran: string[] = [];
  const declared: Partial<Command>[] = [
    { id: "buy", keys: ["b"], group: "Trade" },
    { id: "sell", keys: ["s 5"], group: "Trade" },
    { id: "go", keys: ["g f"] },
    { id: "down", keys: ["j"], repeats: true },
    { id: "panic", keys: ["shift+x enter"], prompt: "Sell everything?" },
    { id: "palette.open", keys: ["mod+k", "p"], worksWhileTyping: true },
    { id: "tokens.find", keys: ["/"] },
    ...more,
  ];
  const commands = declared.map((command) => ({
    title: command.id,
    ...command,
    run: () => ran.push(command.id ?? ""),
  }));
  const clock = new VirtualClock();
  const bindings = {
    commands: () => commands as Command[],
    keysOf: ({ keys = [] }: Command) => keys,
    whyUnknown: (): string | undefined => undefined,
  };
  const resolver = new KeyResolver(bindings, clock, (why) => ran.push(why));
  const press = (strokes: string, how = {}) => strokes.split(" ").forEach((stroke) => resolver.press(stroke, how));
  return { ran, clock, press, bindings };
}

describe("the resolver", () => {
  test("a coin that has only just come under the cursor is not traded", () => {
    const { ran, press, bindings } = setUp({ id: "order", group: "Trade", keys: ["f9"], line: () => "buy 1" });
    Object.assign(bindings, { whyTooSoon: () => "too soon" });
    press("f9 /");
    expect(ran).toEqual(["too soon", "tokens.find"]);
  });

  test("a wrong second key ends the sequence and does nothing, unless typing follows it", () => {
    const { ran, press } = setUp();
    press("g b s b shift+x b g mod+k s /");
    expect(ran).toEqual(["palette.open", "tokens.find"]);
  });

  test("a held key repeats movement, and never a trade or a sequence", () => {
    const { ran, press } = setUp();
    press("b j s 5", { repeat: true });
    press("shift+x");
    press("enter enter", { repeat: true });
    expect(ran).toEqual(["down"]);
  });

  test("in a text field no printing key is a command", () => {
    const { ran, press } = setUp();
    press("b s 5 p shift+x enter mod+k", { typing: true });
    expect(ran).toEqual(["palette.open"]);
  });

  test("a sequence lapses; a prompt waits longer, and takes Enter with Shift still down", async () => {
    const { ran, clock, press } = setUp();
    press("s");
    await clock.advance(SEQUENCE_MS);
    press("5 shift+x");
    await clock.advance(PROMPT_MS);
    press("enter shift+x escape enter shift+x");
    expect(ran).toEqual([]);
    await clock.advance(SEQUENCE_MS);
    press("shift+enter");
    expect(ran).toEqual(["panic"]);
  });

  test("until the user's keymap is here a trade key says why it trades nothing, and other keys work", () => {
    const { ran, press, bindings } = setUp();
    bindings.whyUnknown = () => "unknown";
    press("b s 5 shift+x enter j");
    expect(ran).toEqual([...Array(3).fill("unknown"), "down"]);
  });

  test.each(["b", "b x"])("a trade key that '%s' also claims trades nothing", (rival) => {
    const { ran, press } = setUp({ id: "other", keys: [rival] });
    press("b");
    expect(ran).toEqual([expect.stringContaining("several meanings: buy, other")]);
  });
});
