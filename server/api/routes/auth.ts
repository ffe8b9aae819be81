import type { FastifyReply, FastifyRequest } from "fastify";
import { Refusal } from "../../../protocol/errors";
import { signedInSchema, type User } from "../../../protocol/user";
import { type Grant, SESSION_IDLE_MS } from "../../accounts/sessions";
import type { Routes } from "../api";
import { isFromThisMachine } from "../guards";

export const authRoutes: Routes = (api, { mode, sessions, users, billing, practiceTrader }) => {
  // Cookies ignore ports, so the two modes on one machine need two names.
  const cookieName = `mintwire_${mode}`;
  const cookieOptions = { path: "/api/auth", httpOnly: true, sameSite: "strict", secure: "auto" } as const;
  const refreshTokenOf = (request: FastifyRequest): string => request.cookies[cookieName] ?? "";
  const schema = { response: { 200: signedInSchema } };

  async function signIn(reply: FastifyReply, { userId, accessToken, refreshToken }: Grant): Promise<{ user: User }> {
    if (refreshToken) reply.setCookie(cookieName, refreshToken, { ...cookieOptions, maxAge: SESSION_IDLE_MS / 1_000 });
    return { user: { ...(await users.profile(userId)), accessToken, subscriptionStatus: billing.statusOf(userId) } };
  }

  api.post("/auth/practice", { schema }, async (request, reply) => {
    if (!practiceTrader || !isFromThisMachine(request)) {
      throw new Refusal("auth.unavailable", "The practice trader is offered only in practice mode, on this machine.");
    }
    const { id } = await practiceTrader.enter();
    return signIn(reply, await sessions.begin(id));
  });

  api.get("/auth/refresh", { schema }, async (request, reply) =>
    signIn(reply, await sessions.refresh(refreshTokenOf(request))),
  );

  api.post("/auth/logout", async (request, reply) => {
    await sessions.end(refreshTokenOf(request));
    reply.clearCookie(cookieName, cookieOptions);
    return { success: true };
  });
};
