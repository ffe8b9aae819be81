import { createHash } from "node:crypto";
import { jwtVerify, SignJWT } from "jose";
import { nanoid } from "nanoid";
import type { Clock } from "../../protocol/clock";
import { Refusal } from "../../protocol/errors";
import { Signal } from "../../protocol/signal";
import { type Database, isoTime } from "../store/database";
import type { Caller } from "./caller";

export interface Grant {
  userId: string;
  sessionId: string;
  accessToken: string;
  /** Null when the browser's cookie is already the newest. */
  refreshToken: string | null;
}

export const SESSION_IDLE_MS = 30 * 24 * 3_600_000;
const ACCESS_TOKEN_MS = 15 * 60_000;
/** Two tabs can refresh at once with the same cookie; the slower one must not be signed out. */
const ROTATION_GRACE_MS = 60_000;

const hashOf = (secret: string): string => createHash("sha256").update(secret).digest("base64url");
const signedOut = (): Refusal => new Refusal("auth.required", "Please sign in.");

/** Short-lived access tokens, renewed with a refresh token that changes on every use. */
export class Sessions {
  /** Carries the session's id. */
  readonly ended = new Signal<string>();

  constructor(
    private readonly db: Database,
    private readonly signingKey: Uint8Array,
    private readonly clock: Clock,
  ) {}

  async begin(userId: string): Promise<Grant> {
    const [id, secret, now] = [nanoid(), nanoid(43), isoTime(this.clock.now())];
    await this.db
      .deleteFrom("sessions")
      .where("rotated_at", "<", isoTime(this.clock.now() - SESSION_IDLE_MS))
      .execute();
    const row = { id, user_id: userId, refresh_hash: hashOf(secret), rotated_at: now, signed_in_at: now };
    await this.db.insertInto("sessions").values(row).execute();
    return this.grant({ userId, sessionId: id }, secret);
  }

  async refresh(refreshToken: string): Promise<Grant> {
    const [id = "", secret = ""] = refreshToken.split(".");
    const [presented, next, now] = [hashOf(secret), nanoid(43), this.clock.now()];
    const rotated = await this.db
      .updateTable("sessions")
      .set({ refresh_hash: hashOf(next), previous_hash: presented, rotated_at: isoTime(now) })
      .where("id", "=", id)
      .where("refresh_hash", "=", presented)
      .where("rotated_at", ">", isoTime(now - SESSION_IDLE_MS))
      .returning("user_id")
      .executeTakeFirst();
    if (rotated) return this.grant({ userId: rotated.user_id, sessionId: id }, next);

    const justRotated = await this.db
      .selectFrom("sessions")
      .select("user_id")
      .where("id", "=", id)
      .where("previous_hash", "=", presented)
      .where("rotated_at", ">", isoTime(now - ROTATION_GRACE_MS))
      .executeTakeFirst();
    if (!justRotated) throw signedOut();
    return this.grant({ userId: justRotated.user_id, sessionId: id }, null);
  }

  async verify(accessToken: string): Promise<Caller> {
    const options = { algorithms: ["HS256"], currentDate: new Date(this.clock.now()) };
    const verified = await jwtVerify<{ sid: string }>(accessToken, this.signingKey, options).catch(() => null);
    const sessionId = verified?.payload.sid ?? "";
    const session = await this.db
      .selectFrom("sessions")
      .select(["user_id", "signed_in_at"])
      .where("id", "=", sessionId)
      .executeTakeFirst();
    if (!session) throw signedOut();
    return { userId: session.user_id, sessionId, signedInAt: Date.parse(session.signed_in_at) };
  }

  async end(refreshToken: string): Promise<void> {
    const [id = "", secret = ""] = refreshToken.split(".");
    const ended = await this.db
      .deleteFrom("sessions")
      .where("id", "=", id)
      .where((where) =>
        where.or([where("refresh_hash", "=", hashOf(secret)), where("previous_hash", "=", hashOf(secret))]),
      )
      .returning("id")
      .executeTakeFirst();
    if (ended) this.ended.emit(id);
  }

  private async grant(caller: Pick<Caller, "userId" | "sessionId">, secret: string | null): Promise<Grant> {
    const accessToken = await new SignJWT({ sid: caller.sessionId })
      .setProtectedHeader({ alg: "HS256" })
      .setSubject(caller.userId)
      .setExpirationTime(new Date(this.clock.now() + ACCESS_TOKEN_MS))
      .sign(this.signingKey);
    return { ...caller, accessToken, refreshToken: secret && `${caller.sessionId}.${secret}` };
  }
}
