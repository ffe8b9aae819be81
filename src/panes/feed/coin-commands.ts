import type { Command } from "../../commands/command";
import { rivalOn } from "../tokens/posts/card-coins";
import { cardCoins$, shownLeader, takeLeader } from "../tokens/posts/post-coins";
import { showDetails } from "../tokens/details/show-details";
import { onPost } from "./on-post";

export const coinCommands: Command[] = [
  onPost({
    id: "feed.coinDetails",
    title: "Show the details of the post's coin",
    keys: ["i"],
    hint: "details",
    fits: ({ id_str }) => shownLeader(id_str) !== undefined,
    run({ id_str }) {
      const coin = shownLeader(id_str);
      if (coin) showDetails(coin);
    },
  }),
  onPost({
    id: "feed.takeLeader",
    title: "Take up the coin that now leads under the post",
    keys: ["n"],
    hint: "new leader",
    fits: ({ id_str }) => rivalOn(cardCoins$(id_str).get()) !== undefined,
    run: ({ id_str }) => takeLeader(id_str),
  }),
];
