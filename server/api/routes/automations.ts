import { z } from "zod";
import { doneSchema } from "../../../protocol/base/done";
import {
  assignmentSchema,
  automationStateSchema,
  type AutomationState,
  changeSchema,
  overrideSchema,
} from "../../../protocol/trading/automation";
import { consequenceSchema } from "../../../protocol/trading/consequence";
import { exitLevelsSchema, strategyInputSchema, strategySchema } from "../../../protocol/trading/strategy";
import { callerOf, type Routes } from "../api";

const params = z.object({ id: z.string() });
const done = { response: { 200: doneSchema } };
const success = { success: true };

const strategyRoutes: Routes = (api, { strategies, wallets }) => {
  const path = "/automations/strategies";
  const response = { 200: strategySchema };

  api.get(path, { schema: { response: { 200: z.array(strategySchema) } } }, (request) =>
    strategies.of(callerOf(request).userId),
  );

  api.post(path, { schema: { body: strategyInputSchema, response } }, (request) =>
    strategies.create(callerOf(request).userId, request.body),
  );

  api.patch(`${path}/:id`, { schema: { params, body: strategyInputSchema.partial(), response } }, (request) =>
    strategies.update(callerOf(request).userId, request.params.id, request.body),
  );

  api.delete(`${path}/:id`, { schema: { params, ...done } }, async (request) => {
    await strategies.remove(callerOf(request).userId, request.params.id);
    return success;
  });

  api.put("/wallets/:id/strategy", { schema: { params, body: assignmentSchema, ...done } }, async (request) => {
    await strategies.assign(wallets.require(callerOf(request).userId, request.params.id), request.body.strategyId);
    return success;
  });
};

const placementRoutes: Routes = (api, { automation }) => {
  for (const kind of automation.placements) {
    const path = `/automations/${kind.path}`;
    const response = { 200: kind.placedSchema };

    api.get(path, { schema: { response: { 200: z.array(kind.placedSchema) } } }, (request) =>
      kind.list(callerOf(request).userId),
    );

    api.post(path, { schema: { body: kind.requestSchema, response } }, (request) =>
      kind.place(callerOf(request).userId, request.body),
    );

    api.delete(`${path}/:id`, { schema: { params, response } }, (request) =>
      kind.cancel(callerOf(request).userId, request.params.id),
    );
  }
};

export const automationRoutes: Routes = (api, services) => {
  const { automation, consequences, exits, halts, settings } = services;
  const stateOf = async (userId: string): Promise<AutomationState> =>
    automation.stateOf(userId, await settings.of(userId));
  const state = { response: { 200: automationStateSchema } };
  strategyRoutes(api, services);
  placementRoutes(api, services);

  api.get("/automations", { schema: state }, (request) => stateOf(callerOf(request).userId));

  api.post(
    "/automations/preview",
    { schema: { body: changeSchema, response: { 200: z.array(consequenceSchema) } } },
    (request) => consequences.of(callerOf(request).userId, request.body),
  );

  api.put("/positions/:id/exits", { schema: { params, body: overrideSchema, ...done } }, async (request) => {
    await exits.override(callerOf(request).userId, request.params.id, request.body);
    return success;
  });

  api.patch("/positions/:id/exits", { schema: { params, body: exitLevelsSchema, ...done } }, async (request) => {
    await exits.setLevels(callerOf(request).userId, request.params.id, request.body);
    return success;
  });

  api.post("/automations/panic", { schema: state }, async (request) => {
    const { userId } = callerOf(request);
    await halts.halt(userId);
    return stateOf(userId);
  });

  api.post("/automations/resume", { schema: state }, async (request) => {
    const { userId } = callerOf(request);
    await halts.resume(userId);
    return stateOf(userId);
  });
};
