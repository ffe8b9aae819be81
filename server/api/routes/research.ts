import type { FastifyReply } from "fastify";
import { z } from "zod";
import { doneSchema } from "../../../protocol/base/done";
import {
  comparisonRequestSchema,
  comparisonSchema,
  recordedChartSchema,
  replayRequestSchema,
  replaySchema,
  researchStatusSchema,
  scoresSchema,
} from "../../../protocol/research/replay";
import { addressSchema } from "../../../protocol/solana/schemas";
import { RECORDING_NAME } from "../../research/recordings/recording-file";
import { callerOf, type Routes } from "../api";

const chartQuery = z.object({
  recording: z.string("is required").regex(RECORDING_NAME, "must be the name of a recording, as a replay gives it"),
  mint: addressSchema,
});

/** The route's schema only documents it. Parsing megabytes here would hold up a stop. */
const sendJson = (reply: FastifyReply, json: string): FastifyReply =>
  reply.type("application/json; charset=utf-8").send(json);

export const researchRoutes: Routes = (api, { research }) => {
  api.get("/research", { schema: { response: { 200: researchStatusSchema } } }, (request) =>
    research.status(callerOf(request).userId),
  );

  const replaying = { body: replayRequestSchema, response: { 200: replaySchema } };
  api.post("/research/replay", { schema: replaying }, async (request, reply) =>
    sendJson(reply, await research.replay(callerOf(request).userId, request.body)),
  );

  api.delete("/research/replay", { schema: { response: { 200: doneSchema } } }, (request) => {
    research.cancel(callerOf(request).userId);
    return { success: true } as const;
  });

  const comparing = { body: comparisonRequestSchema, response: { 200: comparisonSchema } };
  api.post("/research/compare", { schema: comparing }, async (request, reply) =>
    sendJson(reply, await research.compare(callerOf(request).userId, request.body)),
  );

  api.get("/research/authors", { schema: { response: { 200: scoresSchema } } }, async (request, reply) =>
    sendJson(reply, await research.authors(callerOf(request).userId)),
  );

  const charting = { querystring: chartQuery, response: { 200: recordedChartSchema } };
  api.get("/research/chart", { schema: charting }, async ({ query }, reply) =>
    sendJson(reply, await research.chart(query.recording, query.mint)),
  );
};
