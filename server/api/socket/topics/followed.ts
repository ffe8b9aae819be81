import { together } from "../../../../protocol/base/clock";
import type { FollowedTrade } from "../../../../protocol/market/followed";
import type { Topic } from "../topic";

const MOST_SENT = 1_000;

const shown = ({ signature, wallet, mint, side, time }: FollowedTrade): FollowedTrade => ({
  signature,
  wallet,
  mint,
  side,
  time,
});

/** The trades of the wallets on each user's list. */
export const followedTopic: Topic = ({ followedWallets, traderFeed, changes }, clients) => {
  function recentOf(userId: string): FollowedTrade[] {
    const trades = followedWallets.of(userId).flatMap(({ address }) => traderFeed.recentOf(address));
    return trades
      .sort((a, b) => a.slot - b.slot)
      .slice(-MOST_SENT)
      .map(shown);
  }
  return {
    greet(client) {
      const data = recentOf(client.caller.userId);
      if (data.length > 0) client.send({ type: "followed_trades", data, whole: true });
    },
    stop: together(
      traderFeed.traded.listen((trade) => {
        for (const { userId } of followedWallets.followersOf(trade.wallet))
          clients.tell(userId, { type: "followed_trades", data: [shown(trade)], whole: false });
      }),
      followedWallets.changed.listen((userId) => {
        changes.emit({ userId, resource: "followed-wallets" });
        clients.tell(userId, { type: "followed_trades", data: recentOf(userId), whole: true });
      }),
    ),
  };
};
