import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { type Clock, together } from "../../protocol/base/clock";
import type { MadeUpPost, XNetwork } from "./x-network";
import { hundred, openStream, pageOf, unlessEmpty } from "./x-replies";

const MOST_SUBSCRIPTIONS = 1_500;

const requestSchema = z.object({
  event_type: z.enum(["post.create", "post.delete"]),
  filter: z.object({ user_id: z.string() }),
  tag: z.string().optional(),
});
type Subscription = z.infer<typeof requestSchema> & { subscription_id: string };

/** X's Activity API. As in X's samples, an event brings its author but no media, and no post that it refers to. */
export function activityRoutes(app: FastifyInstance, x: XNetwork, clock: Clock): void {
  const subscriptions = new Map<string, Subscription>();
  let serial = 0;
  const find = (event: string, userId: string): Subscription | undefined =>
    [...subscriptions.values()].find(({ event_type, filter }) => event_type === event && filter.user_id === userId);

  app.get("/2/activity/subscriptions", ({ query }) => pageOf([...subscriptions.values()], query));

  app.post("/2/activity/subscriptions", ({ body }, reply) => {
    const asked = requestSchema.parse(body);
    if (find(asked.event_type, asked.filter.user_id)) return reply.code(400).send({ title: "DuplicateSubscription" });
    if (subscriptions.size >= MOST_SUBSCRIPTIONS) return reply.code(400).send({ title: "SubscriptionLimitExceeded" });
    const data = { ...asked, subscription_id: String(++serial) };
    subscriptions.set(data.subscription_id, data);
    return { data, meta: { total_subscriptions: subscriptions.size } };
  });

  app.delete("/2/activity/subscriptions", ({ query }) => {
    const { ids } = z.object({ ids: hundred }).parse(query);
    const unknown = ids.filter((id) => !subscriptions.has(id));
    return {
      data: ids.filter((id) => subscriptions.delete(id)).map((subscription_id) => ({ subscription_id, deleted: true })),
      errors: unlessEmpty(unknown.map((subscription_id) => ({ subscription_id, message: "Subscription not found" }))),
    };
  });

  app.get("/2/activity/stream", ({ host }, reply) =>
    openStream(reply, clock, (send) => {
      function tell(event: string, { id, author }: MadeUpPost, payload: object, wrap: (user: object) => object): void {
        const { subscription_id, ...subscription } = find(event, author.id) ?? {};
        if (subscription_id === undefined) return;
        const includes = { users: [wrap(x.user(author, `http://${host}`))] };
        send({ data: { event_uuid: id, ...subscription, payload, includes } });
      }
      return together(
        x.published.listen((post) => tell("post.create", post, x.data(post), (user) => user)),
        x.deleted.listen((post) =>
          tell("post.delete", post, { id: post.id, author_id: post.author.id }, (data) => ({ data })),
        ),
      );
    }),
  );
}
