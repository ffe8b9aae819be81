import type { Cancel, Clock } from "../../protocol/base/clock";
import { value } from "../ui/value";
import { applies, type Command, spends } from "./command";

/** Long enough to read the hints, and short enough that a forgotten "s" cannot sell later. */
export const SEQUENCE_MS = 3_000;
/** Longer, because a prompt is a whole sentence to read. */
export const PROMPT_MS = 6_000;

export interface Bindings {
  commands(): readonly Command[];
  keysOf(command: Command): readonly string[];
  /** False until the user's keymap has loaded, since "b" may not mean a buy in it. */
  areKnown(): boolean;
}

/** These work even in mid-sequence. Otherwise the text that the user types next would run as commands. */
const opensTextField = ({ id }: Command): boolean => id === "palette.open" || id === "tokens.find";
const printsNothing = (stroke: string): boolean => /^(mod\+|alt\+|(shift\+)?(f\d|page))/.test(stroke);

/** Turns strokes into commands, remembering the first key of a sequence. */
export class KeyResolver {
  /** The strokes of a sequence that has begun. */
  readonly prefix$ = value<string | null>(null);
  private cancelTimeout: Cancel | undefined;

  constructor(
    private readonly bindings: Bindings,
    private readonly clock: Clock,
    private readonly explain: (why: string) => void,
  ) {}

  /** Returns whether the terminal handled the stroke, so that the browser should not. */
  press(stroke: string, { repeat = false, typing = false } = {}): boolean {
    if (typing) this.reset();
    if (typing && !printsNothing(stroke)) return false;
    const prefix = this.prefix$.peek();
    const commands = this.bindings.commands().filter((command) => !typing || command.worksWhileTyping);
    const boundTo = (test: (binding: string) => boolean): Command[] =>
      commands.filter((command) => this.bindings.keysOf(command).some(test));
    const alone = boundTo((binding) => binding === stroke);

    if (repeat) {
      if (prefix === null) alone.find((command) => command.repeats && applies(command))?.run();
      return alone.length > 0;
    }

    this.reset();
    // A fast typist may still be holding Shift when pressing Enter.
    const sequence = prefix === null ? stroke : `${prefix} ${stroke === "shift+enter" ? "enter" : stroke}`;
    const matches = boundTo((binding) => binding === sequence);
    const longer = boundTo((binding) => binding.startsWith(`${sequence} `));
    const [command, ...rivals] = matches.filter(applies);
    if (command) {
      const meanings = [command, ...rivals, ...longer.filter(applies)];
      const doubt = spends(command) ? this.doubtAbout(meanings) : undefined;
      if (doubt) this.explain(doubt);
      else command.run();
      return true;
    }
    if (longer.length > 0) {
      this.prefix$.set(sequence);
      const patience = longer.some(({ prompt }) => prompt) ? PROMPT_MS : SEQUENCE_MS;
      this.cancelTimeout = this.clock.after(patience, () => this.reset());
      return true;
    }
    const why = matches.find((match) => match.unavailable)?.unavailable?.();
    if (why) this.explain(why);
    // Any other wrong second key only ends the sequence: "g" then "b" must not buy.
    else if (prefix !== null) alone.find(opensTextField)?.run();
    return prefix !== null || why !== undefined;
  }

  private doubtAbout(meanings: Command[]): string | undefined {
    if (!this.bindings.areKnown()) return "Your keys are still loading, so nothing was traded. Press it again.";
    if (meanings.length === 1) return undefined;
    return `That key has several meanings: ${meanings.map(({ title }) => title).join(", ")}. Edit your keys.`;
  }

  reset(): void {
    this.cancelTimeout?.();
    this.prefix$.set(null);
  }
}
