import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { serve } from "./child";

const POSTS_PER_WRITE = 200;
const AUTHORS = 20_000;
const X_EPOCH_MS = 1_288_834_974_657;

const streams = new Map<string, ServerResponse>();
let sent = 0;

/** It has one rule and one subscription of somebody else's, and its lookups find nothing. */
const server = createServer(({ url = "" }, response) => {
  const [path = ""] = url.split("?");
  if (path.endsWith("/stream")) return void streams.set(path, response.writeHead(200)).get(path)!.flushHeaders();
  const subscription = { subscription_id: "1", event_type: "post.create", filter: { user_id: "1" } };
  const data = path.endsWith("/rules")
    ? [{ id: "1", value: "otters" }]
    : path.includes("activity")
      ? [subscription]
      : [];
  response.end(JSON.stringify({ data }));
});

const firstId = BigInt(Date.now() - X_EPOCH_MS) << 22n;
const idOf = (serial: number) => String(firstId + BigInt(serial));

function madeUp(serial: number, edits?: number) {
  const [id, author_id] = [idOf(serial), String(serial % AUTHORS)];
  const picture =
    serial % 4 === 0 ? { media_key: `3_${id}`, type: "photo", url: `https://pbs.twimg.com/${id}.jpg` } : null;
  const user = {
    id: author_id,
    name: `Author ${author_id}`,
    username: `made_up_${author_id}`,
    description: "Made up.",
  };
  const data = {
    id,
    author_id,
    text: `$OTTER 🦦 is all over my timeline. Volume &gt; sense, and nobody has read a thing. Take ${serial}`,
    edit_history_tweet_ids: edits === undefined ? [id] : [idOf(edits), id],
    entities: { cashtags: [{ start: 0, end: 6, tag: "OTTER" }] },
    attachments: { media_keys: picture ? [picture.media_key] : [] },
  };
  return {
    data,
    includes: { users: [{ ...user, public_metrics: { followers_count: serial } }], media: picture ? [picture] : [] },
  };
}

const methods = {
  async listen() {
    await once(server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  },

  /** As fast as they are read. In each write, one post is an edit, one is also on the other stream, and one is deleted. */
  async send(posts: number) {
    const [filtered, activity] = [streams.get("/2/tweets/search/stream")!, streams.get("/2/activity/stream")!];
    const line = (value: object) => `${JSON.stringify(value)}\r\n`;
    for (const end = sent + posts; sent < end; sent += POSTS_PER_WRITE) {
      const batch = Array.from({ length: POSTS_PER_WRITE }, (_, at) =>
        madeUp(sent + at, at === 9 ? sent + 8 : undefined),
      );
      const { data: payload, includes } = batch[0]!;
      activity.write(line({ data: { event_type: "post.create", payload, includes } }));
      activity.write(line({ data: { event_type: "post.delete", payload: { id: idOf(sent + 1) } } }));
      if (!filtered.write(batch.map(line).join(""))) await once(filtered, "drain");
    }
  },
};

export type PostFlood = typeof methods;
serve(methods);
