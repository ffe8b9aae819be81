import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { type Database, isoTime } from "../store/database";
import type { Admission } from "./admission";
import type { Caller } from "./caller";
import { NEW_LINK_ADVICE, type OwnerTokens } from "./owner-tokens";
import type { PracticeTrader } from "./practice-trader";
import type { OneTimeProof, TelegramPerson } from "./proof";
import type { Grant, Sessions } from "./sessions";
import type { Users } from "./users";

interface Parts {
  db: Database;
  clock: Clock;
  users: Users;
  sessions: Sessions;
  admission: Admission;
  ownerTokens: OwnerTokens;
  practiceTrader: PracticeTrader | undefined;
}

export type Entry = Grant & { isNew?: boolean };

/** A used proof is remembered for this long after it expires, in case the clock is set back. */
const REMEMBERED_MS = 24 * 3_600_000;

/** Turns a proof of who someone is into a session. With `current`, it makes that caller's sign-in fresh instead. */
export class SignIns {
  constructor(private readonly parts: Parts) {}

  async asPracticeTrader(current?: Caller): Promise<Entry> {
    const { practiceTrader } = this.parts;
    if (!practiceTrader) throw new Refusal("auth.unavailable", "The practice trader is offered only in practice mode.");
    await this.requireSame("practice", current);
    return this.open(await practiceTrader.enter(), current);
  }

  async asOwner(token: string, current?: Caller): Promise<Entry> {
    const { ownerTokens, practiceTrader, users } = this.parts;
    const proof = await ownerTokens.verify(token);
    await this.requireSame(practiceTrader ? "practice" : "owner", current);
    await this.spend(proof, `This link has been used already. ${NEW_LINK_ADVICE}`);
    if (practiceTrader) return this.asPracticeTrader(current);
    const id = await users.idOf("owner");
    return this.open(id ? { id } : await users.admit("owner", { username: "Owner", photoUrl: null }), current);
  }

  async withTelegram(
    { person, proof }: { person: TelegramPerson; proof?: OneTimeProof },
    current?: Caller,
  ): Promise<Entry> {
    const { admission, users } = this.parts;
    const identity = admission.identityOf(person.id);
    await this.requireSame(identity, current);
    if (!admission.admits(identity)) {
      throw new Refusal(
        "auth.notAllowed",
        `This server is private. Ask its owner to add your Telegram id, ${person.id}, to TELEGRAM_ALLOWED_IDS.`,
      );
    }
    if (proof) await this.spend(proof, "This sign-in has been used already. Please sign in again.");
    return this.open(await users.admit(identity, person), current);
  }

  private async requireSame(identity: string, current: Caller | undefined): Promise<void> {
    if (current && current.userId !== (await this.parts.users.idOf(identity))) {
      throw new Refusal(
        "auth.notAllowed",
        "That is not the account that is signed in here. Log out first to change accounts.",
      );
    }
  }

  private async spend({ id, expiresAt }: OneTimeProof, whenSpent: string): Promise<void> {
    const { db, clock } = this.parts;
    await db
      .deleteFrom("spent_proofs")
      .where("expires_at", "<", isoTime(clock.now() - REMEMBERED_MS))
      .execute();
    const first = await db
      .insertInto("spent_proofs")
      .values({ id, expires_at: isoTime(expiresAt) })
      .onConflict((conflict) => conflict.column("id").doNothing())
      .returning("id")
      .executeTakeFirst();
    if (!first) throw new Refusal("auth.invalid", whenSpent);
  }

  private async open({ id, isNew }: { id: string; isNew?: boolean }, current: Caller | undefined): Promise<Entry> {
    const { sessions } = this.parts;
    return current ? sessions.renew(current.sessionId) : { ...(await sessions.begin(id)), isNew };
  }
}
