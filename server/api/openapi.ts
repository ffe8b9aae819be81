import type { FastifyInstance } from "fastify";
import type { Services } from "../services";

export const describeApi: (app: FastifyInstance, services: Services) => Promise<void> = () => Promise.resolve();
