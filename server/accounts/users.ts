import { nanoid } from "nanoid";
import type { User } from "../../protocol/accounts/user";
import type { Clock } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import { type Database, isoTime } from "../store/database";
import { signedOut } from "./caller";

export interface Profile {
  id: string;
  username: string;
  photoUrl: string | null;
}

const accountOf = (identity: string): User["account"] =>
  identity === "practice" || identity === "owner" ? identity : "telegram";

export class Users {
  readonly admitted = new Signal<{ id: string; identity: string }>();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  /** Finds the user with this identity, or makes one. The name and photo follow the latest sign-in. */
  async admit(identity: string, { username, photoUrl }: Omit<Profile, "id">): Promise<Profile & { isNew: boolean }> {
    const newId = nanoid();
    const profile = { username, photo_url: photoUrl };
    const { id } = await this.db
      .insertInto("users")
      .values({ ...profile, id: newId, identity, settings: "{}", created_at: isoTime(this.clock.now()) })
      .onConflict((conflict) => conflict.column("identity").doUpdateSet(profile))
      .returning("id")
      .executeTakeFirstOrThrow();
    this.admitted.emit({ id, identity });
    return { id, username, photoUrl, isNew: id === newId };
  }

  async idOf(identity: string): Promise<string | undefined> {
    return (await this.db.selectFrom("users").select("id").where("identity", "=", identity).executeTakeFirst())?.id;
  }

  async identityOf(id: string): Promise<string> {
    return (await this.db.selectFrom("users").select("identity").where("id", "=", id).executeTakeFirstOrThrow())
      .identity;
  }

  async allIds(): Promise<string[]> {
    return (await this.db.selectFrom("users").select("id").execute()).map(({ id }) => id);
  }

  async operatorIds(): Promise<string[]> {
    return (await Promise.all([this.idOf("owner"), this.idOf("practice")])).flatMap((id) => id ?? []);
  }

  async profile(id: string): Promise<Profile & Pick<User, "account">> {
    const row = await this.db
      .selectFrom("users")
      .select(["identity", "username", "photo_url"])
      .where("id", "=", id)
      .executeTakeFirst();
    if (!row) throw signedOut();
    return { id, username: row.username, photoUrl: row.photo_url, account: accountOf(row.identity) };
  }
}
