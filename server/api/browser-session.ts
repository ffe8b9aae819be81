import type { CookieSerializeOptions } from "@fastify/cookie";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { SignedIn } from "../../protocol/accounts/user";
import type { Caller } from "../accounts/caller";
import { SESSION_IDLE_MS } from "../accounts/sessions";
import type { Entry } from "../accounts/sign-ins";
import { bearerToken } from "./api";
import type { Services } from "./services";

const LIFETIME_MS = { session: SESSION_IDLE_MS, attempt: 10 * 60_000 };
type Cookie = keyof typeof LIFETIME_MS;

/** The HTTP side of signing in: the refresh cookie, the cookie of an OIDC attempt, and the reply. */
export class BrowserSession {
  private readonly options: CookieSerializeOptions;

  constructor(private readonly services: Services) {
    const secure = services.publicUrl?.protocol === "https:" || "auto";
    this.options = { path: "/api/auth", httpOnly: true, sameSite: "strict", secure };
  }

  read(request: FastifyRequest, cookie: Cookie): string {
    return request.cookies[this.nameOf(cookie)] ?? "";
  }

  write(reply: FastifyReply, cookie: Cookie, content: string): void {
    reply.setCookie(this.nameOf(cookie), content, { ...this.options, maxAge: LIFETIME_MS[cookie] / 1_000 });
  }

  clear(reply: FastifyReply, cookie: Cookie): void {
    reply.clearCookie(this.nameOf(cookie), this.options);
  }

  /** Who is signed in already, if the request carries a good access token. */
  current(request: FastifyRequest): Promise<Caller | undefined> {
    return this.services.sessions.verify(bearerToken(request)).catch(() => undefined);
  }

  async answer(reply: FastifyReply, { userId, accessToken, refreshToken, isNew = false }: Entry): Promise<SignedIn> {
    const { users, memberships } = this.services;
    this.write(reply, "session", refreshToken);
    const profile = await users.profile(userId);
    const { status, payments } = memberships.describe(userId);
    const neverPaid = status === "expired" && payments.length === 0;
    return { user: { ...profile, accessToken, subscriptionStatus: status, neverPaid }, isNew };
  }

  /** Cookies ignore ports, so the two modes on one machine need two names. */
  private nameOf(cookie: Cookie): string {
    return `mintwire_${this.services.mode}${cookie === "session" ? "" : `_${cookie}`}`;
  }
}
