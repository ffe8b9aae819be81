import type { FastifyInstance } from "fastify";
import type { JupiterStandIn } from "./stand-in";

export function jupiterRoutes(app: FastifyInstance, standIn: JupiterStandIn): void {
  app.get("/swap/v2/build", ({ query }) => standIn.build(query));
  app.get("/price/v3", ({ query }) => standIn.prices(query));
  app.post("/drill/jupiter/launch", ({ body }) => standIn.launch(body));
  app.post("/drill/jupiter/move", ({ body }) => standIn.move(body));
}
