import { type Cancel, together } from "../../../protocol/base/clock";
import { obtain } from "../../../protocol/base/obtain";
import type { PostCoinsSummary } from "../../../protocol/market/coin";
import { MOST_WATCHED_POSTS } from "../../../protocol/market/coin-query";
import { onMessage } from "../../services/socket-messages";
import { sendMessage } from "../../services/socket";
import { connection$ } from "../../state/connection";
import { away$ } from "../../state/screen";
import { type Value, value } from "../../ui/value";

/** Scrolling changes the posts on screen many times a second. */
const ASK_AFTER_MS = 150;
const SUMMARIES_KEPT = 500;

const summaries = new Map<string, Value<PostCoinsSummary | undefined>>();
const onScreen: string[] = [];
let askTimer: number | undefined;

export const postCoins$ = (postId: string): Value<PostCoinsSummary | undefined> =>
  obtain(summaries, postId, () => value<PostCoinsSummary | undefined>(undefined));

function askSoon(): void {
  askTimer ??= window.setTimeout(() => {
    askTimer = undefined;
    for (const id of [...summaries.keys()].slice(0, -SUMMARIES_KEPT)) if (!onScreen.includes(id)) summaries.delete(id);
    const postIds = away$.peek() ? [] : [...new Set(onScreen)].slice(-MOST_WATCHED_POSTS);
    sendMessage({ method: "watch_posts", data: { postIds } });
  }, ASK_AFTER_MS);
}

export function watchPost(postId: string): Cancel {
  onScreen.push(postId);
  askSoon();
  return () => {
    onScreen.splice(onScreen.indexOf(postId), 1);
    askSoon();
  };
}

export function followPostCoins(): Cancel {
  return together(
    connection$.onChange(askSoon),
    away$.onChange(askSoon),
    onMessage("post_coins", ({ data }) => {
      for (const summary of data) {
        const cell = postCoins$(summary.postId);
        if (JSON.stringify(cell.peek()) !== JSON.stringify(summary)) cell.set(summary);
      }
    }),
  );
}
