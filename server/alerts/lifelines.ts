import type { SourceStatus } from "../../protocol/sources";
import type { Lifeline } from "./outage-watch";

const NODE_TROUBLE = "Prices are not arriving, so exits may fire late or not at all. Check your positions.";

export function nodeLifeline(alive: boolean): Lifeline {
  return { name: "The Solana node", trouble: alive ? null : NODE_TROUBLE, graceMs: 20_000, audience: "everyone" };
}

/** A source's reason is the operator's business. The others hear only when there is no source left. */
export function feedLifelines(sources: readonly SourceStatus[]): Lifeline[] {
  const isDead = ({ state }: SourceStatus): boolean => state === "down" || state === "capped";
  const silent = sources.some(isDead) && sources.every(({ state }) => state !== "connected");
  const graceMs = 45_000;
  const each = sources.map((source) => ({
    name: source.title,
    trouble: isDead(source) ? (source.reason ?? "It is not answering.") : null,
    graceMs,
    audience: "operators" as const,
  }));
  const trouble = silent ? "No posts are arriving. Trading and exits still work." : null;
  return [...each, { name: "The feed", trouble, graceMs, audience: "others" }];
}
