import * as oidc from "openid-client";
import { z } from "zod";
import { messageOf, Refusal } from "../../protocol/base/errors";
import type { Log } from "../base/log";
import { type TelegramPerson, telegramPerson } from "./proof";

interface Client {
  issuer: URL;
  clientId: string;
  clientSecret: string;
}

const TIMEOUT_SECONDS = 10;
/** Telegram's `sub` need not be the user's id, so it is never used in its place. */
const claimsSchema = z.looseObject({ id: z.union([z.int(), z.string().regex(/^\d+$/)]) });

/** Telegram wants the id in the form as well as in the Basic header. */
function basicWithId({ clientId, clientSecret }: Client): oidc.ClientAuth {
  return (_server, _client, body, headers) => {
    headers.set("authorization", `Basic ${Buffer.from(`${clientId}:${clientSecret}`).toString("base64")}`);
    body.set("client_id", clientId);
  };
}

/** Telegram's OpenID Connect sign-in: the code flow, with PKCE. */
export class TelegramOidc {
  private configuration: oidc.Configuration | undefined;

  constructor(
    private readonly client: Client,
    private readonly log: Log,
  ) {}

  /** `attempt` stays with the browser that asked, and ties the issuer's answer to it. */
  async begin(returnUrl: URL): Promise<{ url: string; attempt: string }> {
    const state = oidc.randomState();
    const verifier = oidc.randomPKCECodeVerifier();
    const url = oidc.buildAuthorizationUrl(await this.discover(), {
      redirect_uri: returnUrl.href,
      scope: "openid profile telegram:bot_access",
      state,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
    });
    return { url: url.href, attempt: `${state}.${verifier}` };
  }

  async finish(returnedTo: URL, attempt: string): Promise<TelegramPerson> {
    const [expectedState, pkceCodeVerifier] = attempt.split(".");
    if (!pkceCodeVerifier || returnedTo.searchParams.get("state") !== expectedState) {
      throw new Refusal(
        "auth.invalid",
        "This sign-in was begun in another browser, or too long ago. Please try again.",
      );
    }
    if (returnedTo.searchParams.has("error")) {
      throw new Refusal("auth.invalid", "The sign-in was cancelled or declined at Telegram.");
    }
    const configuration = await this.discover();
    try {
      const checks = { expectedState, pkceCodeVerifier, idTokenExpected: true };
      const claims = claimsSchema.parse(
        (await oidc.authorizationCodeGrant(configuration, returnedTo, checks)).claims(),
      );
      return telegramPerson(claims.id, [claims.preferred_username, claims.name], claims.picture);
    } catch (error) {
      const cause = error instanceof oidc.ResponseBodyError ? error.error : messageOf(error);
      this.log.warn({ cause }, "could not verify a Telegram sign-in");
      throw new Refusal("auth.invalid", "Telegram's answer could not be verified. Please try again.");
    }
  }

  private async discover(): Promise<oidc.Configuration> {
    const { issuer, clientId } = this.client;
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- the settings allow http only for an issuer on this machine
    const plainHttp = issuer.protocol === "http:" ? [oidc.allowInsecureRequests] : [];
    // Without these checks the library trusts TLS, and does not verify the ID token's signature.
    const options = { timeout: TIMEOUT_SECONDS, execute: [oidc.enableNonRepudiationChecks, ...plainHttp] };
    try {
      return (this.configuration ??= await oidc.discovery(issuer, clientId, {}, basicWithId(this.client), options));
    } catch (error) {
      this.log.warn({ cause: messageOf(error) }, "could not reach the OIDC issuer");
      throw new Refusal("auth.unavailable", "Telegram cannot be reached from this server. Please try again.");
    }
  }
}
