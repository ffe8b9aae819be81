import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { followedName, followedTradesIn, followedWallet } from "../../state/followed";
import { chip } from "../../ui/controls/controls.css";
import { clipped } from "../../ui/styles/text.css";

/** Beside a wallet's address, if it is followed. */
export function FollowedMark({ address }: { address: string }): ReactNode {
  const name = useValue(() => followedWallet(address)?.name);
  if (name === undefined) return null;
  return (
    <span className={chip({ look: "accent" })} style={{ flexShrink: 1, minWidth: 0 }} title={`Followed ${name}`}>
      <span className={clipped}>{name || "Followed"}</span>
    </span>
  );
}

function tradersOf(mint: string, side: "buy" | "sell"): string[] {
  const wallets = followedTradesIn(mint).flatMap((trade) => (trade.side === side ? trade.wallet : []));
  return [...new Set(wallets)];
}

/** How many followed wallets were heard to buy a coin, and to sell it. Nothing if none was. */
export function FollowedCount({ mint }: { mint: string }): ReactNode {
  const buyers = useValue(() => tradersOf(mint, "buy").length);
  const sellers = useValue(() => tradersOf(mint, "sell").length);
  const title = useValue(() =>
    (["buy", "sell"] as const)
      .map((side) => ({ verb: side === "buy" ? "Bought" : "Sold", names: tradersOf(mint, side).map(followedName) }))
      .flatMap(({ verb, names }) => (names.length > 0 ? `${verb} by ${names.join(", ")}` : []))
      .join(". "),
  );
  if (buyers + sellers === 0) return null;
  return (
    <span className={chip({ look: "accent" })} role="img" aria-label={title} title={title}>
      {[buyers > 0 && `↑${buyers}`, sellers > 0 && `↓${sellers}`].filter(Boolean).join(" ")}
    </span>
  );
}
