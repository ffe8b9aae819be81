import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { sameHandle } from "../../protocol/posts/handles";
import { type Author, followedBy, xAccounts } from "./cast";
import { refuseUnknownFields } from "./x-lookup-fields";
import type { MadeUpPost, XNetwork } from "./x-network";
import { hundred, matches, pageOf, unlessEmpty } from "./x-replies";

const searchSchema = z.object({
  query: z.string().max(512),
  max_results: z.coerce.number().min(10).max(100).default(10),
  start_time: z.coerce.date().default(new Date(0)),
});

const named = (handle: string): Author | undefined => xAccounts.find((author) => sameHandle(author.handle, handle));
const notFound = (value: string): object => ({ value, resource_id: value, title: "Not Found Error" });

/** X's lookups and search. What is not found is named in `errors`, beside whatever is. */
export function lookupRoutes(app: FastifyInstance, x: XNetwork): void {
  function withIncludes(posts: MadeUpPost[], host: string, query: unknown): object {
    if (posts.length === 0) return {};
    const { expansions = "" } = z.object({ expansions: z.string().optional() }).parse(query);
    return x.lookedUp(posts, expansions.split(","), `http://${host}`);
  }

  app.get("/2/tweets", { preHandler: refuseUnknownFields }, ({ host, query }) => {
    const { ids } = z.object({ ids: hundred }).parse(query);
    const posts = x.posts.filter(({ id }) => ids.includes(id));
    const missing = ids.filter((id) => x.deletedIds.has(id));
    return { ...withIncludes(posts, host, query), errors: unlessEmpty(missing.map(notFound)) };
  });

  app.get("/2/tweets/search/recent", { preHandler: refuseUnknownFields }, ({ host, query }) => {
    const search = searchSchema.parse(query);
    const posts = x.posts
      .filter((post) => post.timeMs >= search.start_time.getTime() && matches(search.query, post))
      .slice(-search.max_results)
      .reverse();
    return { ...withIncludes(posts, host, query), meta: { result_count: posts.length } };
  });

  app.get("/2/users/by", ({ host, query }) => {
    const { usernames } = z.object({ usernames: hundred }).parse(query);
    const users = usernames.flatMap((handle) => named(handle) ?? []).map((author) => x.user(author, `http://${host}`));
    return {
      data: unlessEmpty(users),
      errors: unlessEmpty(usernames.filter((handle) => !named(handle)).map(notFound)),
    };
  });

  app.get<{ Params: { handle: string } }>("/2/users/by/username/:handle", ({ host, params: { handle } }) => {
    const author = named(handle);
    return author ? { data: x.user(author, `http://${host}`) } : { errors: [notFound(handle)] };
  });

  app.get<{ Params: { id: string } }>("/2/users/:id/following", ({ host, params, query }) => {
    const follower = xAccounts.find(({ id }) => id === params.id);
    if (!follower) return { errors: [notFound(params.id)] };
    return pageOf(
      followedBy(follower).map((author) => x.user(author, `http://${host}`)),
      query,
    );
  });
}
