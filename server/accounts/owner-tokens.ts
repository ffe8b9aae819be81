import { errors, jwtVerify, SignJWT } from "jose";
import { nanoid } from "nanoid";
import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { PUBLIC_COMMAND } from "../base/command-name";
import { subkey } from "../wallets/vault";
import type { OneTimeProof } from "./proof";

export const OWNER_LINK_MINUTES = 15;
export const NEW_LINK_ADVICE = `Run ${PUBLIC_COMMAND} owner-link on the server for a new one.`;

/** The secret in an owner link. It is signed, not stored, so the command can make one while the server holds the database. */
export class OwnerTokens {
  private readonly key: Uint8Array;

  constructor(
    masterKey: Buffer,
    private readonly clock: Clock,
  ) {
    this.key = subkey(masterKey, "owner links");
  }

  issue(): Promise<string> {
    return new SignJWT()
      .setProtectedHeader({ alg: "HS256" })
      .setJti(nanoid())
      .setExpirationTime(new Date(this.clock.now() + OWNER_LINK_MINUTES * 60_000))
      .sign(this.key);
  }

  async verify(token: string): Promise<OneTimeProof> {
    try {
      const options = { algorithms: ["HS256"], currentDate: new Date(this.clock.now()) };
      const { payload } = await jwtVerify<{ jti: string; exp: number }>(token, this.key, options);
      return { id: `owner:${payload.jti}`, expiresAt: payload.exp * 1_000 };
    } catch (error) {
      const cause = error instanceof errors.JWTExpired ? "has expired" : "is incomplete, or belongs to another server";
      throw new Refusal("auth.invalid", `This link ${cause}. ${NEW_LINK_ADVICE}`);
    }
  }
}
