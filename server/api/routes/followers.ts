import type { FastifyRequest } from "fastify";
import { confirmationSchema, followersReportSchema, smartHandlesSchema } from "../../../protocol/posts/followers";
import { watchedAddedSchema, watchedRemovedSchema } from "../../../protocol/posts/sources";
import { callerOf, type Routes } from "../api";
import { requireOperator } from "../operator";

export const followerRoutes: Routes = (api, services) => {
  const { smartFollowers, changes } = services;
  const preValidation = (request: FastifyRequest): Promise<void> => requireOperator(request, services);
  const response = { 200: followersReportSchema };

  async function announced<Result>(request: FastifyRequest, change: Promise<Result>): Promise<Result> {
    const result = await change;
    changes.emit({ userId: callerOf(request).userId, resource: "followers" });
    return result;
  }

  api.get("/followers", { preValidation, schema: { response } }, () => smartFollowers.report());

  api.post(
    "/followers/accounts",
    { preValidation, schema: { body: smartHandlesSchema, response: { 200: watchedAddedSchema } } },
    (request) => announced(request, smartFollowers.add(request.body.handles)),
  );

  api.post(
    "/followers/accounts/remove",
    { preValidation, schema: { body: smartHandlesSchema, response: { 200: watchedRemovedSchema } } },
    (request) => announced(request, smartFollowers.remove(request.body.handles)),
  );

  api.post("/followers/crawl", { preValidation, schema: { body: confirmationSchema, response } }, async (request) => {
    await announced(request, smartFollowers.confirm(request.body));
    return smartFollowers.report();
  });

  const orders = {
    "/followers/crawl/pause": () => smartFollowers.pause(),
    "/followers/crawl/resume": () => smartFollowers.resume(),
    "/followers/crawl/cancel": () => smartFollowers.cancel(),
    "/followers/expire": () => smartFollowers.expire(),
  };
  for (const [path, obey] of Object.entries(orders)) {
    api.post(path, { preValidation, schema: { response } }, async (request) => {
      await announced(request, obey());
      return smartFollowers.report();
    });
  }
};
