import type { Crawl, FollowersReport, SmartState } from "../../../protocol/posts/followers";
import type { Network, SourceState, WatchState } from "../../../protocol/posts/sources";
import { usd } from "../../ui/display/format";

export type Label = [text: string, look: "plain" | "accent" | "notice" | "alarm"];

export const NETWORKS: Record<Network, string> = { x: "X", bluesky: "Bluesky" };

export const SOURCE_LABELS: Record<SourceState, Label> = {
  connected: ["Connected", "accent"],
  connecting: ["Connecting", "notice"],
  down: ["Down", "alarm"],
  capped: ["Capped", "notice"],
  idle: ["Idle", "plain"],
  off: ["Off", "plain"],
};

export const WATCH_LABELS: Record<WatchState, Label> = {
  watching: ["Watching", "accent"],
  pending: ["Pending", "plain"],
  unknown: ["Not found", "notice"],
  "over-limit": ["Over limit", "notice"],
  failed: ["Failed", "alarm"],
  off: ["No source", "plain"],
};

export const SMART_LABELS: Record<SmartState, Label> = {
  new: ["To look up", "plain"],
  ready: ["To read", "plain"],
  done: ["Indexed", "accent"],
  unreadable: ["Unreadable", "notice"],
};

export const whole = (count: number): string => count.toLocaleString("en-US");
export const many = (count: number, one: string, more = `${one}s`): string =>
  `${whole(count)} ${count === 1 ? one : more}`;
export const dollars = (cents: number): string => usd(cents / 100);

export const isUnderWay = (crawl: Crawl | null): boolean => crawl?.state === "running" || crawl?.state === "paused";

export function describeIndex({ index, authors }: FollowersReport): string {
  if (index === "none") return "No index yet, so every count is unknown.";
  const known = `${many(authors, "author has", "authors have")} a smart follower`;
  return index === "complete" ? `${known}.` : `${known} so far. The rest are unknown.`;
}
