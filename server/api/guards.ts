import { isIP } from "node:net";
import { hostname as machineName } from "node:os";
import helmet from "@fastify/helmet";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { Refusal } from "../../protocol/base/errors";
import type { AccountParts } from "../accounts/parts";
import { securityHeaders } from "./security-headers";

const LOOPBACK_NAME = /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?|::ffff:127(\.\d{1,3}){3})$/i;
const EVERY_INTERFACE = ["0.0.0.0", "::"];

export const isLoopback = (name: string): boolean => LOOPBACK_NAME.test(name);

/** From the Host header itself: a page can set X-Forwarded-Host, which Fastify's `hostname` would believe. */
function nameAskedFor({ headers: { host = "" } }: FastifyRequest): string {
  return host
    .toLowerCase()
    .replace(/:\d*$/, "")
    .replace(/^\[|\]$/g, "");
}

/** A proxy on this machine makes any visitor look local, but it says so in a header. */
export function isFromThisMachine(request: FastifyRequest): boolean {
  const proxied = ["x-forwarded-for", "x-real-ip", "forwarded"].some((name) => name in request.headers);
  return isLoopback(request.socket.remoteAddress ?? "") && isLoopback(nameAskedFor(request)) && !proxied;
}

/** Blocks DNS rebinding: another site can point its own name at this address. A bare IP address is safe. */
function ownNameTest(ownNames: readonly string[], publicUrl: URL | undefined): (name: string) => boolean {
  const everywhere = ownNames.some((name) => EVERY_INTERFACE.includes(name));
  const machineNames = everywhere ? [machineName(), `${machineName()}.local`] : [];
  const publicNames = publicUrl ? [publicUrl.hostname.replace(/^\[|\]$/g, "")] : [];
  const names = [...ownNames, ...machineNames, ...publicNames].map((name) => name.toLowerCase());
  return (name) => isLoopback(name) || names.includes(name) || (everywhere && isIP(name) !== 0);
}

function isFromAnotherSite({ headers }: FastifyRequest, publicUrl: URL | undefined): boolean {
  const { origin, host = "", "sec-fetch-site": site = "none", "sec-fetch-mode": mode } = headers;
  // Requests for images and scripts carry no Origin header. Following a link from another site is allowed.
  if (origin === undefined) return site !== "none" && site !== "same-origin" && mode !== "navigate";
  if (!URL.canParse(origin)) return true;
  const from = new URL(origin);
  return from.hostname === publicUrl?.hostname ? from.origin !== publicUrl.origin : from.host !== host.toLowerCase();
}

export interface GuardParts {
  telegram: Pick<AccountParts["telegram"], "method">;
  publicUrl: URL | undefined;
}

export async function addGuards(
  app: FastifyInstance,
  { telegram, publicUrl }: GuardParts,
  ownNames: readonly string[] | "checked already",
): Promise<void> {
  await app.register(helmet, securityHeaders(telegram.method, publicUrl));
  if (ownNames === "checked already") return;
  const isOwnName = ownNameTest(ownNames, publicUrl);
  app.addHook("onRequest", (request, _, done) => {
    if (!isOwnName(nameAskedFor(request))) {
      throw new Refusal(
        "request.foreign",
        "This server does not answer to that host name. Its operator can set PUBLIC_URL.",
      );
    }
    if (isFromAnotherSite(request, publicUrl))
      throw new Refusal("request.foreign", "Requests from other sites are refused.");
    done();
  });
}
