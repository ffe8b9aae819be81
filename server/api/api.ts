import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyRequest,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import { Refusal } from "../../protocol/errors";
import type { Caller } from "../accounts/caller";
import type { Services } from "../services";

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

/** Adds a group of routes under /api. */
export type Routes = (api: Api, services: Services) => void;

const callers = new WeakMap<FastifyRequest, Caller>();

export async function authenticate(request: FastifyRequest, { sessions }: Services, token: string): Promise<void> {
  callers.set(request, await sessions.verify(token));
}

export function bearerToken({ headers }: FastifyRequest): string {
  return /^Bearer +(\S+)/i.exec(headers.authorization ?? "")?.[1] ?? "";
}

export function callerOf(request: FastifyRequest): Caller {
  const caller = callers.get(request);
  if (!caller) throw new Refusal("auth.required", "Please sign in.");
  return caller;
}
