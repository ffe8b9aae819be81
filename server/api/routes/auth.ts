import { z } from "zod";
import { ownerLoginSchema, signedInSchema } from "../../../protocol/accounts/user";
import { doneSchema } from "../../../protocol/base/done";
import { Refusal } from "../../../protocol/base/errors";
import type { Routes } from "../api";
import { BrowserSession } from "../browser-session";
import { isFromThisMachine } from "../guards";
import { limitRate, SIGN_INS_PER_MINUTE } from "../limits";
import { telegramRoutes } from "./telegram";

const response = { 200: signedInSchema };

const signInRoutes: Routes = (api, services) => {
  const { signIns } = services;
  const browser = new BrowserSession(services);

  api.post("/auth/practice", { schema: { response } }, async (request, reply) => {
    if (!isFromThisMachine(request)) {
      throw new Refusal("auth.unavailable", "The practice trader is offered only in practice mode, on this machine.");
    }
    return browser.answer(reply, await signIns.asPracticeTrader(await browser.current(request)));
  });

  api.post("/auth/owner", { schema: { body: ownerLoginSchema, response } }, async (request, reply) =>
    browser.answer(reply, await signIns.asOwner(request.body.token, await browser.current(request))),
  );
};

export const authRoutes: Routes = (api, services) => {
  const { sessions } = services;
  const browser = new BrowserSession(services);

  void api.register((limited, _, done) => {
    limited.addHook("onRequest", limitRate(limited, SIGN_INS_PER_MINUTE, "sign-in attempts"));
    for (const routes of [signInRoutes, telegramRoutes]) routes(limited, services);
    done();
  });

  const querystring = z.object({ optional: z.stringbool().default(false) });
  const schema = { querystring, security: [{ sessionCookie: [] }], response: { ...response, 204: z.undefined() } };
  api.get("/auth/refresh", { schema, exposeHeadRoute: false }, async (request, reply) => {
    try {
      return await browser.answer(reply, await sessions.refresh(browser.read(request, "session")));
    } catch (error) {
      // Having no session is ordinary on a first visit, and a browser logs every 401 as an error.
      if (request.query.optional && error instanceof Refusal) return reply.code(204).send();
      throw error;
    }
  });

  api.post("/auth/logout", { schema: { response: { 200: doneSchema } } }, async (request, reply) => {
    const bearer = await browser.current(request);
    if (bearer) await sessions.endById(bearer.sessionId);
    await sessions.end(browser.read(request, "session"));
    browser.clear(reply, "session");
    return { success: true };
  });
};
