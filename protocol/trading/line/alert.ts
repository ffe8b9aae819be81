import { fold } from "../../text/fold";
import { type AlertRequest, lifetimeSchema, movePercentSchema } from "../coin-alert";
import { readPercent, type Typed } from "../typed";
import { readMultiple } from "./triggers";
import { checkPercent, readMarketCap } from "./values";
import { endOf, type Fault, type Word, wordsOf } from "./words";

type Without<Union, Key extends PropertyKey> = Union extends unknown ? Omit<Union, Key> : never;
export type AlertTrigger = Without<AlertRequest, "id" | "tokenAddress" | "expiresInSeconds">;

export interface AlertLine {
  trigger: AlertTrigger;
  /** Left out, it is the coin under the cursor. */
  coin?: Word;
  expiresInSeconds: number;
}

export type ParsedAlert = { alert: AlertLine; fault?: undefined } | { alert?: undefined; fault: Fault };

const UNIT_SECONDS: Partial<Record<string, number>> = { s: 1, m: 60, h: 3_600, d: 86_400 };
/** These read naturally, and change nothing. */
const FILLER = /^(at|on|if|when)$/;
/** An address may begin with a digit too, but is far longer than any figure. */
const FIGURE = /^[-+]?\$?[\d.,].{0,24}$/;
const NEEDS_TRIGGER = "Say what to wait for: a market cap such as 50k, a move such as -20%, dev or migrate.";
const NEEDS_TIME = "for needs a time, such as 30m, 8h or 3d.";

/** Whether the palette should read this text as an alert, and not as a search. */
export function isAlertLine(text: string): boolean {
  const [verb] = wordsOf(text);
  return verb !== undefined && verb.end < text.length && fold(verb.text) === "alert";
}

function move(percent: Typed<number>, sign = 1): Typed<AlertTrigger> {
  const read = percent.error === undefined ? checkPercent("A move", movePercentSchema, sign * percent.value) : percent;
  return read.error === undefined ? { value: { on: "move", percent: read.value } } : { error: read.error };
}

/** Undefined if the word is no trigger, and so may be a coin. */
function readAlertTrigger(typed: string): Typed<AlertTrigger> | undefined {
  const text = fold(typed).replace(/^[−–]/, "-");
  if (/^(dev|developer|creator)$/.test(text)) return { value: { on: "developerSold" } };
  if (/^(migrat|graduat)(es?|ion)$/.test(text)) return { value: { on: "migration" } };
  if (!FIGURE.test(text)) return undefined;
  const multiple = readMultiple(text);
  if (multiple) return move(multiple);
  if (/^[-+]/.test(text)) return move(readPercent(text.slice(1)), text.startsWith("-") ? -1 : 1);
  if (text.endsWith("%")) return { error: `Say which way: +${text} or -${text}.` };
  if (/^\d{1,3}$/.test(text))
    return { error: `${text} could be a market cap or a move. Write ${text}k, or +${text}%.` };
  const cap = readMarketCap(text);
  return cap.error === undefined ? { value: { on: "marketCap", marketCapUsd: cap.value } } : { error: cap.error };
}

function readLifetime(text: string): Typed<number> {
  const [, count = "", unit = ""] = /^(\d+(?:\.\d+)?) ?(s|m|h|d)(?:in|ours?|ays?)?$/.exec(fold(text)) ?? [];
  const unitSeconds = UNIT_SECONDS[unit];
  if (!unitSeconds) return { error: NEEDS_TIME };
  const { data, error } = lifetimeSchema.safeParse(Math.round(Number(count) * unitSeconds));
  return error ? { error: `An alert's time ${error.issues[0]?.message ?? ""}.` } : { value: data };
}

/** A unit that stands apart belongs to its number: "50 k", "8 hours". */
function joinUnits(line: string, words: Word[]): Word[] {
  const joined: Word[] = [];
  for (const word of words) {
    const last = joined.at(-1);
    if (last && /^\$?[\d.,]+$/.test(last.text) && /^([kmbxshd]|min|hours?|days?)$/i.test(word.text))
      joined[joined.length - 1] = { start: last.start, end: word.end, text: line.slice(last.start, word.end) };
    else joined.push(word);
  }
  return joined;
}

/** Reads a line such as "alert -20% pepe for 8h". After the first word, its parts may come in any order. */
export function parseAlertLine(line: string): ParsedAlert {
  const wrong = (message: string, word = endOf(line)): ParsedAlert => ({ fault: { message, word } });
  const words = joinUnits(line, wordsOf(line).slice(1)).filter(({ text }) => !FILLER.test(fold(text)));
  let trigger: AlertTrigger | undefined;
  let coin: Word | undefined;
  let seconds: number | undefined;
  for (let word = words.shift(); word; word = words.shift()) {
    const read = readAlertTrigger(word.text);
    if (fold(word.text) === "for") {
      if (seconds !== undefined) return wrong("for is given twice.", word);
      const time = words.shift();
      const { value, error } = readLifetime(time?.text ?? "");
      if (error !== undefined) return wrong(error, time);
      seconds = value;
    } else if (read) {
      if (trigger) return wrong(`An alert waits for one thing. For a coin of that name, write $${word.text}.`, word);
      if (read.error !== undefined) return wrong(read.error, word);
      trigger = read.value;
    } else {
      if (coin) return wrong(trigger ? "The line already names a coin." : NEEDS_TRIGGER, word);
      coin = word;
    }
  }
  return trigger ? { alert: { trigger, coin, expiresInSeconds: lifetimeSchema.parse(seconds) } } : wrong(NEEDS_TRIGGER);
}
