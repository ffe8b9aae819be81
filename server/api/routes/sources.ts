import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { Refusal } from "../../../protocol/base/errors";
import {
  accountNamesSchema,
  sourcesReportSchema,
  watchedAccountSchema,
  watchedAddedSchema,
  watchedRemovedSchema,
} from "../../../protocol/posts/sources";
import { WEBHOOK_HEADERS, webhookDeliverySchema, webhookReceiptSchema } from "../../../protocol/posts/webhook";
import type { Routes } from "../api";
import { isOperator, requireOperator } from "../operator";

export const sourceRoutes: Routes = (api, services) => {
  const { posts, watching, postSpending } = services;
  const preValidation = (request: FastifyRequest): Promise<void> => requireOperator(request, services);

  api.get("/sources", { schema: { response: { 200: sourcesReportSchema } } }, async (request) => {
    const canManage = await isOperator(request, services);
    return { sources: posts.sources(), canManage, spending: canManage ? (postSpending?.report() ?? null) : null };
  });

  api.get("/watched", { preValidation, schema: { response: { 200: z.array(watchedAccountSchema) } } }, () =>
    watching.accounts(),
  );

  api.post(
    "/watched",
    { preValidation, schema: { body: accountNamesSchema, response: { 200: watchedAddedSchema } } },
    ({ body }) => watching.list.add(body.accounts),
  );

  api.post(
    "/watched/remove",
    { preValidation, schema: { body: accountNamesSchema, response: { 200: watchedRemovedSchema } } },
    ({ body }) => watching.list.remove(body.accounts),
  );
};

export const webhookRoutes: Routes = (api, { postWebhook }) => {
  void api.register((scope, _, done) => {
    // The signature covers the raw bytes, so the body is not parsed here. The schema is only for the API description.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser("*", { parseAs: "buffer" }, (__, body, parsed) => parsed(null, body));
    const schema = {
      body: webhookDeliverySchema,
      response: { 200: webhookReceiptSchema },
      security: [{ webhookSignature: [] }],
    };
    scope.post("/sources/webhook", { schema, validatorCompiler: () => () => true }, ({ body, headers }) => {
      if (!postWebhook) throw new Refusal("source.off", "The webhook is off. Its operator can set WEBHOOK_SECRET.");
      const header = (name: string): string => String(headers[name] ?? "");
      const bytes = Buffer.isBuffer(body) ? body : Buffer.alloc(0);
      return postWebhook.receive(bytes, header(WEBHOOK_HEADERS.timestamp), header(WEBHOOK_HEADERS.signature));
    });
    done();
  });
};
