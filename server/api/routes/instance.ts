import { healthSchema, instanceSchema } from "../../../protocol/instance";
import type { Routes } from "../api";
import { isFromThisMachine } from "../guards";

export const instanceRoutes: Routes = (api, services) => {
  const { mode, version, practiceTrader } = services;

  api.get("/instance", { schema: { response: { 200: instanceSchema } } }, (request) => ({
    mode,
    signIn: { practice: practiceTrader !== undefined && isFromThisMachine(request) },
  }));

  api.get("/health", { schema: { response: { 200: healthSchema } } }, () => {
    const status = services.status();
    const healthy = status.chain === "connected" && status.posts !== "connecting";
    return { status: healthy ? ("ok" as const) : ("degraded" as const), mode, version, ...status };
  });
};
