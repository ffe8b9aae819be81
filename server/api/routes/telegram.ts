import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { oidcReturnSchema, signedInSchema, telegramLoginSchema } from "../../../protocol/accounts/user";
import { describeIssues, Refusal } from "../../../protocol/base/errors";
import type { Routes } from "../api";
import { BrowserSession } from "../browser-session";

const response = { 200: signedInSchema };
const botReply = { response: { 200: z.object({ username: z.string() }) } };
const beginReply = { response: { 200: z.object({ url: z.string() }) } };
const redirectReply = {
  description: "Takes the fields of POST /api/auth/telegram-login in its query.",
  response: { 302: z.undefined().describe("To the terminal, or to the login page.") },
};

function configured<Method>(method: Method | undefined): Method {
  if (method) return method;
  throw new Refusal("auth.unavailable", "This server is not set up for that way of signing in with Telegram.");
}

export const telegramRoutes: Routes = (api, services) => {
  const { telegram, signIns, publicUrl } = services;
  const browser = new BrowserSession(services);
  // The issuer sends the browser to the login page, whose own call to us then carries the strict cookies.
  const returnUrl = ({ headers }: FastifyRequest): URL =>
    new URL("/login", publicUrl ?? `http://${headers.host ?? ""}`);

  api.get("/auth/telegram-bot", { schema: botReply }, async () => ({
    username: await configured(telegram.widget).botUsername(),
  }));

  for (const path of ["/auth/telegram-login", "/auth/telegram-callback"]) {
    api.post(path, { schema: { body: telegramLoginSchema, response } }, async (request, reply) => {
      const vouched = configured(telegram.widget).verify(request.body);
      return browser.answer(reply, await signIns.withTelegram(vouched, await browser.current(request)));
    });
  }

  api.get("/auth/telegram-callback", { schema: redirectReply, exposeHeadRoute: false }, async (request, reply) => {
    // The login page retries with the same fields. It explains a refusal, and keeps any existing session.
    const loginPage = `/login${new URL(request.url, returnUrl(request)).search}`;
    const site = request.headers["sec-fetch-site"];
    if (site !== undefined && site !== "same-origin") return reply.redirect(loginPage);
    try {
      const { data, error } = telegramLoginSchema.safeParse(request.query);
      if (error) throw new Refusal("request.invalid", describeIssues(error.issues));
      const { isNew } = await browser.answer(
        reply,
        await signIns.withTelegram(configured(telegram.widget).verify(data)),
      );
      return await reply.redirect(isNew ? "/onboarding" : "/dashboard/twitter-feed");
    } catch (error) {
      if (error instanceof Refusal && request.headers.accept?.includes("text/html")) return reply.redirect(loginPage);
      throw error;
    }
  });

  api.post("/auth/oidc/begin", { schema: beginReply }, async (request, reply) => {
    const { url, attempt } = await configured(telegram.oidc).begin(returnUrl(request));
    browser.write(reply, "attempt", attempt);
    return { url };
  });

  api.post("/auth/oidc/finish", { schema: { body: oidcReturnSchema, response } }, async (request, reply) => {
    const returnedTo = Object.assign(returnUrl(request), { search: request.body.query });
    const person = await configured(telegram.oidc).finish(returnedTo, browser.read(request, "attempt"));
    browser.clear(reply, "attempt");
    return browser.answer(reply, await signIns.withTelegram({ person }, await browser.current(request)));
  });
};
