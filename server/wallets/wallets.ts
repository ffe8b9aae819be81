import { nanoid } from "nanoid";
import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { Signal } from "../../protocol/base/signal";
import type { Wallet } from "../../protocol/wallets/wallet";
import { SerialQueues } from "../base/queues";
import { type Database, isoTime } from "../store/database";
import type { WalletsTable } from "../store/schema";
import { ERASED, type SealedKey } from "./vault";

const MOST_WALLETS = 50;

export interface TradingWallet extends SealedKey {
  id: string;
  userId: string;
  name: string;
  createdAt: string;
}

function fromRow({ id, user_id, name, address, sealed_key, created_at }: WalletsTable): TradingWallet {
  return { id, userId: user_id, name, address, sealed: sealed_key, createdAt: created_at };
}

/** Every user's wallets, held in memory so that an order reads nothing. */
export class Wallets {
  readonly added = new Signal<TradingWallet>();
  readonly removed = new Signal<TradingWallet>();
  /** A user's list of wallets, or their primary one, has changed. */
  readonly changed = new Signal<string>();
  private readonly byId = new Map<string, TradingWallet>();
  private readonly byUser = new Map<string, TradingWallet[]>();
  private readonly deletedIds = new Map<string, string[]>();
  private readonly primaryIds = new Map<string, string | null>();
  private readonly turns = new SerialQueues();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  async load(): Promise<void> {
    const rows = await this.db.selectFrom("wallets").selectAll().orderBy("created_at").orderBy("name").execute();
    for (const row of rows) {
      if (row.deleted_at === null) this.remember(fromRow(row));
      else this.noteDeleted(fromRow(row));
    }
    const users = await this.db.selectFrom("users").select(["id", "primary_wallet_id"]).execute();
    for (const user of users) this.primaryIds.set(user.id, user.primary_wallet_id);
  }

  all(): TradingWallet[] {
    return [...this.byId.values()];
  }

  get(walletId: string): TradingWallet | undefined {
    return this.byId.get(walletId);
  }

  /** Oldest first. */
  of(userId: string): TradingWallet[] {
    return this.byUser.get(userId) ?? [];
  }

  /** Deleted wallets too, since what they won or lost still counts. */
  idsEverOf(userId: string): string[] {
    return [...this.of(userId).map(({ id }) => id), ...(this.deletedIds.get(userId) ?? [])];
  }

  /** The user's wallet with that id, or with none, their primary wallet. */
  require(userId: string, walletId?: string): TradingWallet {
    const wallet = this.byId.get(walletId ?? this.primaryIds.get(userId) ?? "");
    if (wallet?.userId === userId) return wallet;
    if (walletId !== undefined) throw new Refusal("wallet.unknown", "You have no wallet with that id.");
    throw new Refusal("wallet.none", "Please create a wallet or set one as primary to start trading.");
  }

  async describe(userId: string): Promise<Omit<Wallet, "automation_strategy_id">[]> {
    const uses = await this.db
      .selectFrom("orders")
      .select(({ fn }) => ["wallet_id", fn.max("created_at").as("at")])
      .where("user_id", "=", userId)
      .where("signature", "is not", null)
      .groupBy("wallet_id")
      .execute();
    return this.of(userId).map(({ id, name, address, createdAt }) => ({
      id,
      walletName: name,
      walletAddress: address,
      isActive: id === this.primaryIds.get(userId),
      createdAt,
      lastUsedAt: uses.find((use) => use.wallet_id === id)?.at,
    }));
  }

  /** A user's first wallet becomes their primary one. An archived copy of the same key is no longer needed. */
  add(userId: string, name: string, { address, sealed }: SealedKey): Promise<TradingWallet> {
    return this.inTurn(async () => {
      this.requireRoom(userId, address);
      const created_at = isoTime(this.clock.now());
      const row = { id: nanoid(), user_id: userId, name, address, sealed_key: sealed, created_at, deleted_at: null };
      const primaryId = this.primaryIds.get(userId) ?? row.id;
      await this.store(userId, primaryId, async (db) => {
        const copies = db.updateTable("wallets").where("user_id", "=", userId).where("address", "=", address);
        await copies.set({ sealed_key: ERASED }).execute();
        await db.insertInto("wallets").values(row).execute();
      });
      const wallet = fromRow(row);
      this.remember(wallet);
      this.added.emit(wallet);
      this.changed.emit(userId);
      return wallet;
    });
  }

  activate(userId: string, walletId: string): Promise<void> {
    return this.inTurn(async () => {
      await this.store(userId, this.require(userId, walletId).id);
      this.changed.emit(userId);
    });
  }

  rename(userId: string, walletId: string, name: string): Promise<void> {
    return this.inTurn(async () => {
      const wallet = this.require(userId, walletId);
      await this.db.updateTable("wallets").set({ name }).where("id", "=", wallet.id).execute();
      wallet.name = name;
      this.changed.emit(userId);
    });
  }

  /** Its row stays, for the archive and the order history. If it was primary, the oldest wallet left takes over. */
  remove(userId: string, walletId: string): Promise<void> {
    return this.inTurn(async () => {
      const wallet = this.require(userId, walletId);
      const others = this.of(userId).filter((other) => other !== wallet);
      const primary = others.find(({ id }) => id === this.primaryIds.get(userId)) ?? others[0];
      const deleted_at = isoTime(this.clock.now());
      await this.store(userId, primary?.id ?? null, (db) =>
        db.updateTable("wallets").set({ deleted_at }).where("id", "=", wallet.id).execute(),
      );
      this.byId.delete(wallet.id);
      this.byUser.set(userId, others);
      this.noteDeleted(wallet);
      this.removed.emit(wallet);
      this.changed.emit(userId);
    });
  }

  /** Changes run one at a time across all users, since an address may be in use only once on the whole server. */
  private inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
    return this.turns.run("wallets", change);
  }

  /** Two wallets with one address would each count the same SOL as free. */
  private requireRoom(userId: string, address: string): void {
    const twin = this.all().find((wallet) => wallet.address === address);
    if (twin?.userId === userId)
      throw new Refusal("wallet.duplicate", `You already have this wallet, as ${twin.name}.`);
    if (twin) throw new Refusal("wallet.duplicate", "This wallet is already in use on this server.");
    if (this.of(userId).length >= MOST_WALLETS) {
      throw new Refusal("wallet.limit", `You can have at most ${MOST_WALLETS} wallets. Delete one first.`);
    }
  }

  /** The primary wallet is written together with the change, so a crash cannot leave a user without one. */
  private async store(
    userId: string,
    primaryId: string | null,
    change?: (db: Database) => Promise<unknown>,
  ): Promise<void> {
    await this.db.transaction().execute(async (db) => {
      await change?.(db);
      await db.updateTable("users").set({ primary_wallet_id: primaryId }).where("id", "=", userId).execute();
    });
    this.primaryIds.set(userId, primaryId);
  }

  private noteDeleted({ id, userId }: TradingWallet): void {
    this.deletedIds.set(userId, [...(this.deletedIds.get(userId) ?? []), id]);
  }

  private remember(wallet: TradingWallet): void {
    this.byId.set(wallet.id, wallet);
    this.byUser.set(wallet.userId, [...this.of(wallet.userId), wallet]);
  }
}
