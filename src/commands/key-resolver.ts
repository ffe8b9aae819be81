import type { Cancel, Clock } from "../../protocol/base/clock";
import { value } from "../ui/value";
import { applies, type Command, isInFocus, spends } from "./command";
import { dispatch } from "./dispatch";

/** Long enough to read the hints, and short enough that a forgotten "s" cannot sell later. */
export const SEQUENCE_MS = 3_000;
/** Longer, because a prompt is a whole sentence to read. */
export const PROMPT_MS = 6_000;

export interface Bindings {
  commands(): readonly Command[];
  keysOf(command: Command): readonly string[];
  /** Why no key may trade. While the user's keymap is not known, "b" may not mean a buy in it. */
  whyUnknown(): string | undefined;
  /** Why no key may trade the coin under the cursor just yet. */
  whyTooSoon?(): string | undefined;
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
    const keys = commands.map((command) => this.bindings.keysOf(command));
    const boundTo = (test: (binding: string) => boolean): Command[] => commands.filter((_, at) => keys[at]?.some(test));
    const alone = boundTo((binding) => binding === stroke);

    if (repeat) {
      const held = alone.find((command) => command.repeats && applies(command));
      if (held && prefix === null) dispatch(held);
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
      const doubt = spends(command) || command.group === "Presets" ? this.doubtAbout(command, meanings) : undefined;
      if (doubt) this.explain(doubt);
      else dispatch(command);
      return true;
    }
    if (longer.length > 0) {
      this.prefix$.set(sequence);
      const patience = longer.some(({ prompt }) => prompt) ? PROMPT_MS : SEQUENCE_MS;
      this.cancelTimeout = this.clock.after(patience, () => this.reset());
      return true;
    }
    const why = matches.find((match) => isInFocus(match) && match.unavailable)?.unavailable?.();
    const opener = alone.find(opensTextField);
    if (why) this.explain(why);
    // Any other wrong second key only ends the sequence: "g" then "b" must not buy.
    else if (prefix !== null && opener) dispatch(opener);
    return prefix !== null || why !== undefined;
  }

  private doubtAbout({ line }: Command, meanings: Command[]): string | undefined {
    const unknown = this.bindings.whyUnknown() ?? (line && this.bindings.whyTooSoon?.());
    if (unknown || meanings.length === 1) return unknown;
    return `That key has several meanings: ${meanings.map(({ title }) => title).join(", ")}. Edit your keys.`;
  }

  reset(): void {
    this.cancelTimeout?.();
    this.prefix$.set(null);
  }
}
