import { nanoid } from "nanoid";
import type { Clock } from "../../protocol/clock";
import { Refusal } from "../../protocol/errors";
import { type Database, isoTime } from "../store/database";

export interface Profile {
  id: string;
  username: string;
  photoUrl: string | null;
}

export class Users {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  /** Finds the user with this identity, or makes one. The name and photo follow the latest sign-in. */
  async admit(identity: string, { username, photoUrl }: Omit<Profile, "id">): Promise<Profile> {
    const profile = { username, photo_url: photoUrl };
    const { id } = await this.db
      .insertInto("users")
      .values({ ...profile, id: nanoid(), identity, settings: "{}", created_at: isoTime(this.clock.now()) })
      .onConflict((conflict) => conflict.column("identity").doUpdateSet(profile))
      .returning("id")
      .executeTakeFirstOrThrow();
    return { id, username, photoUrl };
  }

  async profile(id: string): Promise<Profile> {
    const row = await this.db
      .selectFrom("users")
      .select(["username", "photo_url"])
      .where("id", "=", id)
      .executeTakeFirst();
    if (!row) throw new Refusal("auth.required", "Please sign in.");
    return { id, username: row.username, photoUrl: row.photo_url };
  }
}
