import { once } from "node:events";
import { WebSocket } from "ws";
import type { Coin } from "../../protocol/market/coin";
import type { ClientMessage, ServerMessage } from "../../protocol/socket";
import type { LiveServer } from "../live-server";

const POSTS_ON_SCREEN = 8;
/** The cursor moves to this row this often, which also arms as often as the browser does. */
const CURSOR = { row: 10, everyMs: 30_000 };

/** Sends what the browser sends while it shows the feed, the New list and the chart of the coin under the cursor. */
export async function openTerminal({ url, client }: LiveServer) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/api/socket?token=${client.token}`);
  const send = (message: ClientMessage) => socket.send(JSON.stringify(message));
  const screen = { rows: [] as Coin[], chart: undefined as string | undefined, postsWithCoins: new Set<string>() };
  const postIds: string[] = [];
  let charted: string | undefined;

  socket.on("message", (frame) => {
    const { type, data }: ServerMessage = JSON.parse(String(frame));
    if (type === "token_refresh") screen.rows = data;
    if (type === "chart" && data.mint === charted) screen.chart = data.history;
    if (type === "post_coins") for (const { postId } of data) screen.postsWithCoins.add(postId);
    if (type !== "new_post") return;
    postIds.push(data.id_str);
    send({ method: "watch_posts", data: { postIds: postIds.slice(-POSTS_ON_SCREEN) } });
  });
  await once(socket, "open");
  socket.on("error", () => {});
  send({ method: "search_tokens", data: { list: "new" } });
  send({ method: "subscribe", data: { list: "new" } });

  const cursor = setInterval(() => {
    const mint = (charted = screen.rows[CURSOR.row - 1]?.mint);
    screen.chart = undefined;
    if (!mint) return;
    send({ method: "watch_chart", data: { mint, seconds: 1 } });
    send({ method: "arm", data: { mint } });
  }, CURSOR.everyMs);
  return {
    screen,
    close() {
      clearInterval(cursor);
      socket.terminate();
    },
  };
}

export type Screen = Awaited<ReturnType<typeof openTerminal>>["screen"];
