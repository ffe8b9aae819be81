import type { Link } from "../../../../protocol/market/coin";
import { age } from "../../../ui/display/format";

export const LINK_REASONS: Record<Link, string> = {
  address: "Address is in the post",
  citation: "Cites the post",
  ticker: "Ticker is in the post",
  name: "Name is in the post",
};

export const LINK_CAVEATS: Record<Link, string> = {
  address: "The post, or the one that it quotes, holds this coin's address.",
  citation: "The coin's creator linked to the post. Anyone can cite any post: it is not the author's endorsement.",
  ticker: "The post names this ticker, and the coin launched near its time. Anyone can use any ticker.",
  name: "The post holds the coin's name, and the coin launched near its time. That may be chance.",
};

/** Which came first, the post or the coin. */
export function describeTiming(secondsAfterPost: number): string {
  if (secondsAfterPost === 0) return "same second";
  return `${age(Math.abs(secondsAfterPost) * 1_000)} ${secondsAfterPost < 0 ? "before" : "after"} the post`;
}
