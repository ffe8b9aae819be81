import { Refusal } from "../../../protocol/base/errors";
import { obtain } from "../../../protocol/base/obtain";
import { Signal } from "../../../protocol/base/signal";
import { type FollowedWallet, type FollowRequest, MOST_FOLLOWED } from "../../../protocol/market/followed";
import type { Address } from "../../../protocol/solana/address";
import type { Basics } from "../../base/basics";
import { SerialQueues } from "../../base/queues";
import { type Database, isoTime } from "../../store/database";
import type { TraderFeed } from "./trader-feed";

type Entry = Omit<FollowedWallet, "blind">;

/** Each user's list of followed wallets. */
export class FollowedWallets {
  /** Carries the user's id. */
  readonly changed = new Signal<string>();
  private readonly byUser = new Map<string, Map<Address, Entry>>();
  private readonly saves = new SerialQueues();

  constructor(private readonly parts: Pick<Basics, "clock"> & { db: Database; traderFeed: TraderFeed }) {}

  async load(): Promise<void> {
    const rows = this.parts.db.selectFrom("followed_wallets").selectAll().orderBy("created_at").orderBy("address");
    for (const { user_id, address, name, alerts } of await rows.execute())
      this.listOf(user_id).set(address, { address, name, alerts: alerts === 1 });
    this.listen();
  }

  /** Oldest first. */
  of(userId: string): FollowedWallet[] {
    const entries = [...(this.byUser.get(userId)?.values() ?? [])];
    return entries.map((entry) => ({ ...entry, blind: this.parts.traderFeed.blindnessOf(entry.address) }));
  }

  followersOf(address: Address): (Entry & { userId: string })[] {
    return [...this.byUser].flatMap(([userId, list]) => {
      const entry = list.get(address);
      return entry ? { ...entry, userId } : [];
    });
  }

  /** Stores all of them, or none. */
  follow(userId: string, { wallets }: FollowRequest): Promise<void> {
    const { db, clock } = this.parts;
    return this.change(userId, async (list) => {
      const given = new Map<Address, Entry>();
      for (const { address, name, alerts } of wallets) {
        const old = given.get(address) ?? list.get(address);
        given.set(address, { address, name: name ?? old?.name ?? "", alerts: alerts ?? old?.alerts ?? false });
      }
      if (new Set([...list.keys(), ...given.keys()]).size > MOST_FOLLOWED)
        throw new Refusal("watched.limit", `You can follow ${MOST_FOLLOWED} wallets, and you follow ${list.size}.`);
      const shared = { user_id: userId, created_at: isoTime(clock.now()) };
      await db
        .insertInto("followed_wallets")
        .values([...given.values()].map((entry) => ({ ...entry, ...shared, alerts: Number(entry.alerts) })))
        .onConflict((conflict) =>
          conflict
            .columns(["user_id", "address"])
            .doUpdateSet((row) => ({ name: row.ref("excluded.name"), alerts: row.ref("excluded.alerts") })),
        )
        .execute();
      for (const [address, entry] of given) list.set(address, entry);
    });
  }

  /** A rule that names the wallet goes on, since it has kept the address. */
  unfollow(userId: string, address: Address): Promise<void> {
    return this.change(userId, async (list) => {
      const rows = this.parts.db.deleteFrom("followed_wallets");
      await rows.where((is) => is.and({ user_id: userId, address })).execute();
      list.delete(address);
    });
  }

  private change(userId: string, save: (list: Map<Address, Entry>) => Promise<void>): Promise<void> {
    return this.saves.run(userId, async () => {
      await save(this.listOf(userId));
      this.listen();
      this.changed.emit(userId);
    });
  }

  private listOf(userId: string): Map<Address, Entry> {
    return obtain(this.byUser, userId, () => new Map<Address, Entry>());
  }

  private listen(): void {
    const addresses = [...this.byUser.values()].flatMap((list) => [...list.keys()]);
    this.parts.traderFeed.want("lists", addresses);
  }
}
