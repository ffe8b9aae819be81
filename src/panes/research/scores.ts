import { observe } from "@legendapp/state";
import { type Cancel, together } from "../../../protocol/base/clock";
import { messageOf } from "../../../protocol/base/errors";
import { authorIn } from "../../../protocol/posts/tiers";
import type { Basis, Scores } from "../../../protocol/research/replay";
import { api } from "../../services/api";
import { RESEARCH_TIMEOUT_MS } from "../../services/research";
import { activeWallet, chosenPreset$, chosenWalletId$, settings$, wallets$ } from "../../state/account";
import type { Reading } from "../../state/live";
import { strategies$, strategyById } from "../../state/trading/automation";
import { recentOrders$ } from "../../state/trading/orders";
import { value } from "../../ui/value";
import type { AuthorRow } from "./view";

const IDLE_MS = 10_000;
const KEPT_MS = 5 * 60_000;
const SIGNS_OF_WORK = ["keydown", "pointerdown"];
const UNREAD = { data: undefined, error: null };

export const scores$ = value<Reading<Basis & { authors: AuthorRow[] }>>(UNREAD);
/** What the scores depend on. Null while that is not known, or the server has yet to hear of a change. */
export const usualTrade$ = value<string | null>(null);
let asked: { at: number; lastFill: string | undefined; answered?: true } | undefined;

/** A real fill may change the measured delay, and with it the scores. The server works them out anew only if it does. */
const lastFill = (): string | undefined =>
  recentOrders$.peek().find(({ status, paper }) => status === "filled" && !paper)?.tradeId;

function usualTrade(): string | null {
  const settings = settings$.get();
  if (!settings || !wallets$.get() || !strategies$.get() || chosenPreset$.get() || chosenWalletId$.get()) return null;
  const { tradingPreferences, presets, exitPreferences } = settings;
  const exits = [strategies$.get(), strategyById(activeWallet()?.automation_strategy_id)?.id, exitPreferences];
  return JSON.stringify([tradingPreferences, presets, exits]);
}

export async function fetchScores(): Promise<void> {
  const mine: typeof asked = (asked = { at: performance.now(), lastFill: lastFill() });
  scores$.set({ ...scores$.peek(), error: null });
  try {
    const scores = await api<Scores>("/research/authors", { timeoutMs: RESEARCH_TIMEOUT_MS });
    const authors = scores.authors.flatMap((score) => {
      const author = authorIn(score.entry);
      return author ? { ...score, author } : [];
    });
    mine.answered = true;
    if (asked === mine) scores$.set({ data: { ...scores, authors }, error: null });
  } catch (error) {
    if (asked === mine) scores$.set({ ...scores$.peek(), error: new Error(messageOf(error)) });
  }
}

/** Each fetch may start a process on the server, so even one that failed is not soon repeated. */
export function fetchScoresIfDue(): void {
  // An answer can take minutes, and requests that waited for it would use up the browser's connections.
  const isOutdated = asked?.answered && asked.lastFill !== lastFill();
  const isDue = !asked || isOutdated || performance.now() - asked.at > KEPT_MS;
  if (usualTrade$.peek() !== null && isDue) void fetchScores();
}

/** Keeps the scores current, in the user's pauses. Those of another trade than the present one are dropped at once. */
export function followScores(): Cancel {
  let timer: ReturnType<typeof setInterval> | undefined;
  function waitForPause(): void {
    clearInterval(timer);
    timer = setInterval(() => document.hidden || fetchScoresIfDue(), IDLE_MS);
  }
  function startOver(trade: string | null): void {
    if (trade === usualTrade$.peek()) return;
    asked = undefined;
    scores$.set(UNREAD);
    usualTrade$.set(trade);
  }
  waitForPause();
  for (const type of SIGNS_OF_WORK) addEventListener(type, waitForPause, true);
  return together(
    observe(usualTrade, ({ value }) => startOver(value ?? null)),
    () => SIGNS_OF_WORK.forEach((type) => removeEventListener(type, waitForPause, true)),
    () => clearInterval(timer),
    () => startOver(null),
  );
}
