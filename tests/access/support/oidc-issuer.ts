import { createHash, randomUUID } from "node:crypto";
import Fastify from "fastify";
import { exportJWK, generateKeyPair, SignJWT } from "jose";

const [CLIENT_ID, CLIENT_SECRET] = ["4242", "a_client-secret"];

/** An issuer with Telegram's paths and demands: PKCE, Basic authentication, the id in the form, and no UserInfo. */
export async function startIssuer() {
  const [keys, strangersKeys] = await Promise.all([generateKeyPair("RS256"), generateKeyPair("RS256")]);
  const codes = new Map<string, Record<string, string>>();
  const next = { claims: {} as Record<string, unknown>, wrongKey: false, declines: false };
  const app = Fastify({ forceCloseConnections: true });
  app.addContentTypeParser("application/x-www-form-urlencoded", { parseAs: "string" }, (_, body, done) =>
    done(null, Object.fromEntries(new URLSearchParams(String(body)))),
  );

  app.get("/.well-known/openid-configuration", () => ({
    issuer: url,
    authorization_endpoint: `${url}/auth`,
    token_endpoint: `${url}/token`,
    jwks_uri: `${url}/.well-known/jwks.json`,
    id_token_signing_alg_values_supported: ["RS256"],
  }));
  app.get("/.well-known/jwks.json", async () => ({ keys: [{ ...(await exportJWK(keys.publicKey)), kid: "1" }] }));

  app.get<{ Querystring: Record<string, string> }>("/auth", ({ query }, reply) => {
    const code = randomUUID();
    codes.set(code, query);
    const answer = new URLSearchParams({ state: query.state!, [next.declines ? "error" : "code"]: code });
    const back = `${query.redirect_uri}?${answer}`;
    return reply.type("text/html").send(`<!doctype html><title>Issuer</title><a href="${back}">Allow</a>`);
  });

  app.post<{ Body: Record<string, string> }>("/token", async ({ body, headers }, reply) => {
    const asked = codes.get(body.code!);
    codes.delete(body.code!);
    const isGood =
      headers.authorization === `Basic ${btoa(`${CLIENT_ID}:${CLIENT_SECRET}`)}` &&
      body.client_id === CLIENT_ID &&
      asked?.code_challenge_method === "S256" &&
      asked.redirect_uri === body.redirect_uri &&
      asked.code_challenge === createHash("sha256").update(body.code_verifier!).digest("base64url");
    if (!isGood) return reply.code(400).send({ error: "invalid_grant" });
    const iat = Math.floor(Date.now() / 1_000);
    const claims = { iss: url, aud: CLIENT_ID, sub: "not-the-id", iat, exp: iat + 600, id: 7, name: "Ada L" };
    const id_token = await new SignJWT({ ...claims, preferred_username: "ada", ...next.claims })
      .setProtectedHeader({ alg: "RS256", kid: "1" })
      .sign((next.wrongKey ? strangersKeys : keys).privateKey);
    return { access_token: "unused", token_type: "Bearer", id_token };
  });

  const url: string = await app.listen({ host: "127.0.0.1", port: 0 });
  const env = { TELEGRAM_OIDC_ISSUER: url, TELEGRAM_CLIENT_ID: CLIENT_ID, TELEGRAM_CLIENT_SECRET: CLIENT_SECRET };
  return { env, next, close: () => app.close() };
}
