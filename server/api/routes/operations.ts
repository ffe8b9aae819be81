import { createHash, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { Refusal } from "../../../protocol/base/errors";
import { bearerToken, type Routes } from "../api";
import type { Metrics } from "../metrics";

const schema = {
  security: [{ metricsToken: [] }],
  response: { 200: { description: "Prometheus's text format.", content: { "text/plain": { schema: z.string() } } } },
};

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** A caller's address proves nothing, since a proxy on this machine can make anyone look local. Only the token does. */
export const operationsRoutes: Routes = (api, services) => {
  const { metricsToken } = services;
  if (metricsToken === undefined) return;
  let metrics: Metrics;
  let stop: (() => void) | undefined;

  api.addHook("onReady", async () => {
    const { Metrics } = await import("../metrics");
    metrics = new Metrics(services, () => api.socketCount());
    stop = metrics.start();
  });
  api.addHook("onClose", () => stop?.());
  api.addHook("onResponse", ({ method, routeOptions: { url = "" } }, { statusCode, elapsedTime }, done) => {
    metrics.noteRequest(method, url, statusCode, elapsedTime);
    done();
  });

  api.get("/metrics", { schema }, async (request, reply) => {
    if (!timingSafeEqual(digest(bearerToken(request)), digest(metricsToken)))
      throw new Refusal("auth.required", "Metrics need METRICS_TOKEN as the bearer token.");
    return reply.type(metrics.registry.contentType).send(await metrics.text());
  });
};
