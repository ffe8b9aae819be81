import type { SourceStatus } from "../../protocol/posts/sources";
import { value } from "../ui/value";

/** Null until the server has said. */
export const sources$ = value<SourceStatus[] | null>(null);

export interface SourcesDigest {
  text: string;
  troubled: boolean;
}

export function delayText(delayMs: number): string {
  const seconds = Math.max(0, delayMs) / 1_000;
  if (seconds < 0.9995) return `${Math.round(seconds * 1_000)} ms`;
  return seconds < 100 ? `${seconds.toFixed(1)} s` : `${Math.round(seconds / 60)} min`;
}

/** All the sources in a few words. The feed takes each post from the first to bring it, so the least delay is shown. */
export function digestOf(sources: readonly SourceStatus[]): SourcesDigest {
  const inState = (...states: SourceStatus["state"][]): SourceStatus[] =>
    sources.filter(({ state }) => states.includes(state));
  const live = inState("connected");
  const failing = inState("down", "capped");
  const delays = live.flatMap(({ delayMs }) => delayMs ?? []);
  const delay = delays.length > 0 ? ` · ${delayText(Math.min(...delays))}` : "";
  const [first, second] = failing;
  if (first) {
    const state = failing.every(({ state }) => state === "capped") ? "capped" : "down";
    return { text: `${second ? `${failing.length} sources` : first.title} ${state}${delay}`, troubled: true };
  }
  if (live.length > 0) return { text: `${live.length} source${live.length > 1 ? "s" : ""}${delay}`, troubled: false };
  if (inState("connecting").length > 0) return { text: "sources connecting", troubled: false };
  return { text: inState("idle").length > 0 ? "no accounts watched" : "no post source", troubled: true };
}
