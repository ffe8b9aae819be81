import { z } from "zod";
import {
  ruleDraftSchema,
  ruleMatchSchema,
  rulePreviewSchema,
  ruleRequestSchema,
  ruleSchema,
} from "../../../protocol/trading/rule";
import { callerOf, type Routes } from "../api";

const path = "/automations/rules";
const params = z.object({ id: z.string() });
const response = { 200: ruleSchema };
const pausing = z.object({ paused: z.boolean("must be true or false") });

export const ruleRoutes: Routes = (api, { rules }) => {
  api.get(
    path,
    { schema: { response: { 200: z.array(ruleSchema) } } },
    (request) => rules.viewOf(callerOf(request).userId).rules,
  );

  api.post(path, { schema: { body: ruleRequestSchema, response } }, (request) =>
    rules.arm(callerOf(request), request.body),
  );

  api.post(`${path}/preview`, { schema: { body: ruleDraftSchema, response: { 200: rulePreviewSchema } } }, (request) =>
    rules.preview(callerOf(request), request.body),
  );

  api.patch(`${path}/:id`, { schema: { params, body: pausing, response } }, (request) =>
    rules.setPaused(callerOf(request), request.params.id, request.body.paused),
  );

  api.delete(`${path}/:id`, { schema: { params, response } }, (request) =>
    rules.end(callerOf(request), request.params.id),
  );

  api.get(`${path}/:id/matches`, { schema: { params, response: { 200: z.array(ruleMatchSchema) } } }, (request) =>
    rules.matches(callerOf(request), request.params.id),
  );
};
