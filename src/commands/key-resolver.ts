import type { Cancel, Clock } from "../../protocol/clock";
import { value } from "../state/value";
import { applies, type Command } from "./command";

/** Long enough to read the hints, and short enough that a forgotten "s" cannot sell later. */
export const SEQUENCE_MS = 3_000;

export interface Keymap {
  commands(): readonly Command[];
  keysOf(command: Command): readonly string[];
}

/** Turns strokes into commands, remembering the first key of a sequence. */
export class KeyResolver {
  /** The strokes of a sequence that has begun. */
  readonly prefix$ = value<string | null>(null);
  private cancelTimeout: Cancel | undefined;

  constructor(
    private readonly keymap: Keymap,
    private readonly clock: Clock,
    private readonly onUnavailable: (command: Command) => void,
  ) {}

  /** Returns whether the stroke was the terminal's, and so not the browser's. */
  press(stroke: string, { repeat = false, typing = false } = {}): boolean {
    const prefix = this.prefix$.peek();
    const commands = this.keymap.commands().filter((command) => !typing || command.worksWhileTyping);
    const boundTo = (test: (binding: string) => boolean): Command[] =>
      commands.filter((command) => this.keymap.keysOf(command).some(test));

    if (repeat) {
      const held = boundTo((binding) => binding === stroke);
      if (prefix === null) held.find((command) => command.repeats && applies(command))?.run();
      return held.length > 0;
    }

    this.reset();
    const sequence = prefix === null ? stroke : `${prefix} ${stroke}`;
    const matches = boundTo((binding) => binding === sequence);
    const command = matches.find(applies);
    if (command) {
      command.run();
      return true;
    }
    if (boundTo((binding) => binding.startsWith(`${sequence} `)).length > 0) {
      this.prefix$.set(sequence);
      this.cancelTimeout = this.clock.after(SEQUENCE_MS, () => this.reset());
      return true;
    }
    const explained = matches.find((match) => match.unavailable);
    if (explained) this.onUnavailable(explained);
    // A wrong second key only ends the sequence: "g" then "b" must not buy.
    return prefix !== null || explained !== undefined;
  }

  reset(): void {
    this.cancelTimeout?.();
    this.prefix$.set(null);
  }
}
