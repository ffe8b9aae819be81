import { z } from "zod";
import { doneSchema } from "../../../protocol/base/done";
import {
  journalSummarySchema,
  summaryQuerySchema,
  tripChartSchema,
  tripNoteSchema,
  tripSchema,
  tripsQuerySchema,
} from "../../../protocol/trading/journal";
import { sendLongArray } from "../long-array";
import { callerOf, type Routes } from "../api";

const params = z.object({ id: z.string() });

export const journalRoutes: Routes = (api, { journal }) => {
  const listing = { querystring: tripsQuerySchema, response: { 200: z.array(tripSchema) } };
  api.get("/journal", { schema: listing }, async (request, reply) =>
    sendLongArray(reply, await journal.trips(callerOf(request).userId, request.query)),
  );

  const summing = { querystring: summaryQuerySchema, response: { 200: journalSummarySchema } };
  api.get("/journal/summary", { schema: summing }, (request) =>
    journal.summary(callerOf(request).userId, request.query),
  );

  api.get("/journal/:id/chart", { schema: { params, response: { 200: tripChartSchema } } }, (request) =>
    journal.chart(callerOf(request).userId, request.params.id),
  );

  api.put(
    "/journal/:id/note",
    { schema: { params, body: tripNoteSchema, response: { 200: doneSchema } } },
    async (request) => {
      await journal.setNote(callerOf(request).userId, request.params.id, request.body.note);
      return { success: true } as const;
    },
  );
};
