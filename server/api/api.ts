import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyRequest,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import { Refusal } from "../../protocol/base/errors";
import { isApiKey } from "../accounts/api-keys";
import { type Caller, refuseApiKey } from "../accounts/caller";
import { isOpenToApiKeys } from "./api-key-scope";
import type { Services } from "./services";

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

/** The token is a session's access token, or an API key. */
export function identify(services: Services, token: string): Promise<Caller> {
  return (isApiKey(token) ? services.apiKeys : services.sessions).verify(token);
}

export async function authenticate(request: FastifyRequest, services: Services, token: string): Promise<void> {
  const caller = await identify(services, token);
  if (!isOpenToApiKeys(request)) refuseApiKey(caller);
  callers.set(request, caller);
}

export function bearerToken({ headers }: FastifyRequest): string {
  return /^Bearer +(\S+)/i.exec(headers.authorization ?? "")?.[1] ?? "";
}

export function callerOf(request: FastifyRequest): Caller {
  const caller = callers.get(request);
  if (!caller) throw new Refusal("auth.required", "Please sign in.");
  return caller;
}
