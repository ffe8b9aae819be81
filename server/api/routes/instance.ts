import { figuresSchema, healthSchema, instanceSchema } from "../../../protocol/instance/instance";
import { PUBLIC_COMMAND } from "../../base/command-name";
import type { Routes } from "../api";
import { isFromThisMachine } from "../guards";
import { InstanceMeter } from "../instance-meter";

export const instanceRoutes: Routes = (api, services) => {
  const { mode, version, practiceTrader, telegram } = services;
  const meter = new InstanceMeter(services);
  api.addHook("onClose", meter.start());
  api.addHook("onResponse", (_, { elapsedTime, statusCode }, done) => {
    if (statusCode < 400) meter.noteResponse(elapsedTime);
    done();
  });

  api.get("/instance", { schema: { response: { 200: instanceSchema } } }, (request) => ({
    mode,
    command: PUBLIC_COMMAND,
    signIn: { practice: practiceTrader !== undefined && isFromThisMachine(request), telegram: telegram.method },
  }));

  api.get("/instance/figures", { schema: { response: { 200: figuresSchema } } }, () => meter.figures());

  api.get("/health", { schema: { response: { 200: healthSchema } } }, () => {
    const each = services.health.services();
    const healthy = each.every(({ state }) => state !== "down" && state !== "connecting");
    return {
      status: healthy ? ("ok" as const) : ("degraded" as const),
      mode,
      version,
      ...services.status(),
      services: Object.fromEntries(each.map(({ id, ...service }) => [id, service])),
    };
  });
};
