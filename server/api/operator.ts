import type { FastifyRequest } from "fastify";
import { Refusal } from "../../protocol/base/errors";
import { callerOf } from "./api";
import type { Services } from "./services";

/**
 * The operator is the owner or the practice trader. Only they may change what the whole installation shares or pays
 * for.
 */
export async function isOperator(request: FastifyRequest, { users }: Pick<Services, "users">): Promise<boolean> {
  return (await users.profile(callerOf(request).userId)).account !== "telegram";
}

export async function requireOperator(request: FastifyRequest, services: Pick<Services, "users">): Promise<void> {
  if (!(await isOperator(request, services)))
    throw new Refusal("auth.operatorOnly", "Only this installation's owner can do this.");
}
