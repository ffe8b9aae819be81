import helmet from "@fastify/helmet";
import rateLimit from "@fastify/rate-limit";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { Refusal } from "../../protocol/errors";
import { X_MEDIA_ORIGINS } from "../media/image-links";

const REQUESTS_PER_MINUTE = 6_000;
const LOOPBACK_NAME = /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?|::ffff:127(\.\d{1,3}){3})$/;

export const isLoopback = (name: string): boolean => LOOPBACK_NAME.test(name);

/** A proxy on this machine makes any visitor look local, but it says so in a header. */
export function isFromThisMachine({ socket, headers, hostname }: FastifyRequest): boolean {
  const proxied = headers["x-forwarded-for"] !== undefined || headers.forwarded !== undefined;
  return isLoopback(socket.remoteAddress ?? "") && isLoopback(hostname) && !proxied;
}

/** Other sites may point a name of theirs at this address, or call it from their pages. Both are refused. */
function refuseForeign({ hostname, host, headers: { origin } }: FastifyRequest, ownNames: readonly string[]): void {
  if (!isLoopback(hostname) && !ownNames.includes(hostname.toLowerCase())) {
    throw new Refusal("request.foreign", "This server does not answer to that host name.");
  }
  if (origin !== undefined && (!URL.canParse(origin) || new URL(origin).host !== host)) {
    throw new Refusal("request.foreign", "Requests from other sites are refused.");
  }
}

export async function addGuards(app: FastifyInstance, ownNames: readonly string[]): Promise<void> {
  app.addHook("onRequest", (request, _, done) => {
    refuseForeign(request, ownNames);
    done();
  });
  await app.register(helmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        // The toast and dialog libraries add style elements.
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", ...X_MEDIA_ORIGINS],
        mediaSrc: ["'self'", ...X_MEDIA_ORIGINS],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
  });
  await app.register(rateLimit, {
    max: REQUESTS_PER_MINUTE,
    timeWindow: 60_000,
    errorResponseBuilder: (_, { after }) => new Refusal("request.tooMany", `Too many requests. Try again in ${after}.`),
  });
}
