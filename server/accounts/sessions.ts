import { createHmac } from "node:crypto";
import { jwtVerify, SignJWT } from "jose";
import { nanoid } from "nanoid";
import type { Clock } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import { type Database, isoTime } from "../store/database";
import type { Tables } from "../store/schema";
import type { Admission } from "./admission";
import { type Caller, signedOut } from "./caller";
import { hashOf, SECRET_LENGTH } from "./secrets";

export interface Grant {
  userId: string;
  sessionId: string;
  accessToken: string;
  refreshToken: string;
}

type Session = Tables["sessions"];
/** `at` is the time of the sign-in that issued the token, so that a later sign-in cannot make a stolen token fresh. */
type Claims = Record<"sid" | "at", string>;

export const SESSION_IDLE_MS = 30 * 24 * 3_600_000;
const ACCESS_TOKEN_MS = 15 * 60_000;
/** Two tabs can refresh at once with the same cookie; the slower one must not be signed out. */
const ROTATION_GRACE_MS = 60_000;

/** Short-lived access tokens, renewed with a refresh token that changes on every use. */
export class Sessions {
  /** Carries the id of the session, or of the API key. */
  readonly ended = new Signal<string>();

  constructor(
    private readonly db: Database,
    private readonly signingKey: Uint8Array,
    private readonly admission: Admission,
    private readonly clock: Clock,
  ) {}

  async begin(userId: string): Promise<Grant> {
    await this.db
      .deleteFrom("sessions")
      .where("rotated_at", "<", isoTime(this.clock.now() - SESSION_IDLE_MS))
      .execute();
    const secret = nanoid(SECRET_LENGTH);
    const session = { id: nanoid(), user_id: userId, ...this.signedInNow(secret) };
    await this.db.insertInto("sessions").values(session).execute();
    return this.grant(session, secret);
  }

  /** The user has signed in again. Sockets stay open, and every earlier refresh token stops working. */
  async renew(sessionId: string): Promise<Grant> {
    const secret = nanoid(SECRET_LENGTH);
    await this.db.updateTable("sessions").set(this.signedInNow(secret)).where("id", "=", sessionId).execute();
    return this.grant(await this.require(sessionId), secret);
  }

  async refresh(refreshToken: string): Promise<Grant> {
    const [id = "", secret = ""] = refreshToken.split(".");
    const presented = hashOf(secret);
    const now = this.clock.now();
    // The next secret is derived, so that two tabs, or a page whose first reply was lost, all get the same cookie.
    const next = createHmac("sha256", this.signingKey).update(`refresh ${secret}`).digest("base64url");
    await this.db
      .updateTable("sessions")
      .set({ refresh_hash: hashOf(next), previous_hash: presented, rotated_at: isoTime(now) })
      .where("id", "=", id)
      .where("refresh_hash", "=", presented)
      .where("rotated_at", ">", isoTime(now - SESSION_IDLE_MS))
      .execute();

    const session = await this.require(id);
    if (session.previous_hash !== presented) throw signedOut();
    if (now - Date.parse(session.rotated_at) <= ROTATION_GRACE_MS) return this.grant(session, next);
    // An old refresh token was reused, so it may be stolen. We cannot tell user from thief, so end the session.
    await this.endById(id);
    throw signedOut();
  }

  async verify(accessToken: string): Promise<Caller> {
    const options = { algorithms: ["HS256"], currentDate: new Date(this.clock.now()) };
    const { payload } = await jwtVerify<Claims>(accessToken, this.signingKey, options).catch(() => {
      throw signedOut();
    });
    const session = await this.require(payload.sid);
    const signedInAt = Math.min(Date.parse(payload.at), Date.parse(session.signed_in_at));
    return { userId: session.user_id, sessionId: session.id, signedInAt };
  }

  async end(refreshToken: string): Promise<void> {
    const [id = "", secret = ""] = refreshToken.split(".");
    const session = await this.find(id);
    if (session && [session.refresh_hash, session.previous_hash].includes(hashOf(secret))) await this.endById(id);
  }

  async endById(id: string): Promise<void> {
    await this.db.deleteFrom("sessions").where("id", "=", id).execute();
    this.ended.emit(id);
  }

  private signedInNow(secret: string): Omit<Session, "id" | "user_id"> {
    const now = isoTime(this.clock.now());
    return { refresh_hash: hashOf(secret), previous_hash: null, rotated_at: now, signed_in_at: now };
  }

  private find(id: string): Promise<(Session & { identity: string }) | undefined> {
    return this.db
      .selectFrom("sessions")
      .innerJoin("users", "users.id", "sessions.user_id")
      .selectAll("sessions")
      .select("users.identity")
      .where("sessions.id", "=", id)
      .executeTakeFirst();
  }

  private async require(id: string): Promise<Session> {
    const session = await this.find(id);
    if (!session || !this.admission.admits(session.identity)) throw signedOut();
    return session;
  }

  private async grant({ id, user_id, signed_in_at }: Session, secret: string): Promise<Grant> {
    const accessToken = await new SignJWT({ sid: id, at: signed_in_at } satisfies Claims)
      .setProtectedHeader({ alg: "HS256" })
      .setSubject(user_id)
      .setExpirationTime(new Date(this.clock.now() + ACCESS_TOKEN_MS))
      .sign(this.signingKey);
    return { userId: user_id, sessionId: id, accessToken, refreshToken: `${id}.${secret}` };
  }
}
