import { together } from "../../../../protocol/clock";
import type { Topic } from "../topic";

export const postsTopic: Topic = ({ posts }, clients) => ({
  greet: (client) => client.send({ type: "recent_posts", data: posts.recent() }),
  stop: together(
    posts.arrived.listen((post) => clients.tellEveryone({ type: "new_post", data: post })),
    posts.caughtUp.listen(() => clients.tellEveryone({ type: "recent_posts", data: posts.recent() })),
  ),
});
