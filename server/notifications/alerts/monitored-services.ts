import type { SourceStatus } from "../../../protocol/posts/sources";
import type { NodeFault } from "../../chain/nodes/node-faults";
import type { MonitoredService } from "./outage-watch";

const NODE_TROUBLE = "Prices are not arriving, so exits may fire late or not at all. Check your positions.";

export function monitoredNode(alive: boolean, faults: readonly NodeFault[]): MonitoredService[] {
  const audience = "everyone" as const;
  const each = faults.map(({ id, what, effect }) => ({
    name: `node:${id}`,
    titles: { down: what, back: `Cleared: ${what.replace(/^The/, "the")}` },
    trouble: effect,
    graceMs: 5_000,
    audience,
  }));
  return [{ name: "The Solana node", trouble: alive ? null : NODE_TROUBLE, graceMs: 20_000, audience }, ...each];
}

/** Operators are told about each source, with the reason. Other users are told only when no source is left. */
export function monitoredSources(sources: readonly SourceStatus[]): MonitoredService[] {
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
