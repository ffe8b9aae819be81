import type { PostCoinsSummary } from "../../../../protocol/market/coin";

export type ShownCoin = PostCoinsSummary["leader"] & {
  /** When this tab learnt that it leads, on the page's clock. */
  leadsSince: number;
};

/** What a post's card says of its coins. */
export interface CardCoins {
  count: number;
  leader?: ShownCoin;
  /** The leader, or under the cursor the coin that led when the cursor came. */
  shown?: ShownCoin;
  isHeld: boolean;
  /** The shown coin has since been hidden or filtered out. No other takes its place unasked. */
  isWithdrawn: boolean;
}

export const NO_COINS: CardCoins = { count: 0, isHeld: false, isWithdrawn: false };

export const heldStill = (card: CardCoins): CardCoins => ({ ...card, isHeld: true });

export const letGo = (card: CardCoins): CardCoins => ({
  ...card,
  shown: card.leader,
  isHeld: false,
  isWithdrawn: false,
});

/** The leader, if it is not the coin that is shown. */
export const rivalOn = ({ leader, shown }: CardCoins): ShownCoin | undefined =>
  leader?.mint === shown?.mint ? undefined : leader;

export function withSummary(card: CardCoins, summary: PostCoinsSummary | undefined, now: number): CardCoins {
  const { shown, isHeld } = card;
  const leadsSince = card.leader && card.leader.mint === summary?.leader.mint ? card.leader.leadsSince : now;
  const leader = summary && { ...summary.leader, leadsSince };
  const next = { ...card, count: summary?.count ?? 0, leader };
  if (!isHeld || !shown) return { ...next, shown: leader, isWithdrawn: false };
  if (leader?.mint === shown.mint)
    return { ...next, shown: { ...leader, leadsSince: shown.leadsSince }, isWithdrawn: false };
  const held = summary?.held?.mint === shown.mint ? summary.held : undefined;
  const isWithdrawn = !summary || (held ? !held.isListed : card.isWithdrawn);
  return { ...next, shown: { ...shown, marketCap: held?.marketCap ?? null }, isWithdrawn };
}
