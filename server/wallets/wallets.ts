import { randomBytes } from "node:crypto";
import { nanoid } from "nanoid";
import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { Signal } from "../../protocol/base/signal";
import type { Wallet } from "../../protocol/wallets/wallet";
import { MOST_WALLETS } from "../../protocol/wallets/limits";
import { SerialQueues } from "../base/queues";
import { type Database, isoTime } from "../store/database";
import type { WalletsTable } from "../store/schema";
import { ERASED, type SealedKey } from "./vault";
import { type Lamports, lamports } from "../../protocol/solana/money";
import { NO_ADDRESS } from "../../protocol/solana/programs";
import { derive } from "../chain/encoding/addresses";

export interface TradingWallet extends SealedKey {
  id: string;
  userId: string;
  name: string;
  createdAt: string;
  /** What a paper wallet started with. Null for a real wallet. */
  paperStart: Lamports | null;
}

export const isPaper = ({ paperStart }: TradingWallet): boolean => paperStart !== null;

/** For whatever needs a key, or SOL on the chain. */
export function requireReal(wallet: TradingWallet): void {
  if (!isPaper(wallet)) return;
  throw new Refusal("wallet.paper", `${wallet.name} is a paper wallet. It has no key, no address and no real SOL.`);
}

/** Swaps are built for an address. This one is derived, like a program's, so no key for it can exist. */
function paperKey(): SealedKey {
  return { address: derive(NO_ADDRESS, randomBytes(32)), sealed: ERASED };
}

function fromRow({ id, user_id, name, address, sealed_key, created_at, paper_lamports }: WalletsTable): TradingWallet {
  const paperStart = paper_lamports === null ? null : lamports(paper_lamports);
  return { id, userId: user_id, name, address, sealed: sealed_key, createdAt: created_at, paperStart };
}

function toRow({ id, userId, name, address, sealed, createdAt, paperStart }: TradingWallet): WalletsTable {
  const stored = { user_id: userId, sealed_key: sealed, created_at: createdAt, deleted_at: null };
  return { id, name, address, ...stored, paper_lamports: paperStart?.toString() ?? null };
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
  private readonly deletedPaperIds = new Set<string>();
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

  /** Deleted wallets too. */
  idsEverOf(userId: string): string[] {
    return [...this.of(userId).map(({ id }) => id), ...(this.deletedIds.get(userId) ?? [])];
  }

  /** Also answers for a wallet that has been deleted. */
  isPaper(walletId: string): boolean {
    const wallet = this.byId.get(walletId);
    return wallet ? isPaper(wallet) : this.deletedPaperIds.has(walletId);
  }

  hasPrimary(userId: string): boolean {
    return this.byId.has(this.primaryIds.get(userId) ?? "");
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
    return this.of(userId).map(({ id, name, address, createdAt, paperStart }) => ({
      id,
      walletName: name,
      walletAddress: paperStart === null ? address : "",
      paper: paperStart !== null,
      startingLamports: paperStart?.toString(),
      isActive: id === this.primaryIds.get(userId),
      createdAt,
      lastUsedAt: uses.find((use) => use.wallet_id === id)?.at,
    }));
  }

  /** A user's first wallet becomes their primary one. An archived copy of the same key is no longer needed. */
  add(userId: string, name: string, key: SealedKey, paperStart: Lamports | null = null): Promise<TradingWallet> {
    return this.inTurn(async () => {
      const { address, sealed } = key;
      this.requireRoom(userId, address);
      const wallet = { id: nanoid(), userId, name, address, sealed, createdAt: isoTime(this.clock.now()), paperStart };
      await this.store(userId, this.primaryIds.get(userId) ?? wallet.id, async (db) => {
        const copies = db.updateTable("wallets").where("user_id", "=", userId).where("address", "=", address);
        await copies.set({ sealed_key: ERASED }).execute();
        await db.insertInto("wallets").values(toRow(wallet)).execute();
      });
      this.remember(wallet);
      this.added.emit(wallet);
      this.changed.emit(userId);
      return wallet;
    });
  }

  addPaper(userId: string, name: string, balance: Lamports): Promise<TradingWallet> {
    return this.add(userId, name, paperKey(), balance);
  }

  /** A fresh paper wallet takes the old one's name and place. It has a new id, so nothing from before can act on it. */
  resetPaper(userId: string, walletId: string, balance?: Lamports): Promise<TradingWallet> {
    return this.inTurn(async () => {
      const old = this.require(userId, walletId);
      if (!isPaper(old)) throw new Refusal("wallet.paper", "Only a paper wallet can be reset.");
      const fresh = { ...old, id: nanoid(), ...paperKey(), paperStart: balance ?? old.paperStart };
      const primaryId = this.primaryIds.get(userId) ?? null;
      await this.store(userId, primaryId === old.id ? fresh.id : primaryId, async (db) => {
        await this.markDeleted(old, db);
        await db.insertInto("wallets").values(toRow(fresh)).execute();
      });
      this.byId.set(fresh.id, fresh);
      this.forget(old, [fresh]);
      this.added.emit(fresh);
      this.changed.emit(userId);
      return fresh;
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

  /**
   * Its row stays, for the archive and the order history. If it was primary, the oldest wallet of its kind takes over:
   * a key that has been trading on paper must not start to spend money.
   */
  remove(userId: string, walletId: string): Promise<void> {
    return this.inTurn(async () => {
      const wallet = this.require(userId, walletId);
      const others = this.of(userId).filter((other) => other !== wallet);
      const primary =
        others.find(({ id }) => id === this.primaryIds.get(userId)) ??
        others.find((other) => isPaper(other) === isPaper(wallet));
      await this.store(userId, primary?.id ?? null, (db) => this.markDeleted(wallet, db));
      this.forget(wallet);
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

  private markDeleted({ id }: TradingWallet, db: Database): Promise<unknown> {
    return db
      .updateTable("wallets")
      .set({ deleted_at: isoTime(this.clock.now()) })
      .where("id", "=", id)
      .execute();
  }

  private forget(wallet: TradingWallet, inItsPlace: TradingWallet[] = []): void {
    this.byId.delete(wallet.id);
    this.byUser.set(
      wallet.userId,
      this.of(wallet.userId).flatMap((other) => (other === wallet ? inItsPlace : other)),
    );
    this.noteDeleted(wallet);
    this.removed.emit(wallet);
  }

  private noteDeleted(wallet: TradingWallet): void {
    const { id, userId } = wallet;
    this.deletedIds.set(userId, [...(this.deletedIds.get(userId) ?? []), id]);
    if (isPaper(wallet)) this.deletedPaperIds.add(id);
  }

  private remember(wallet: TradingWallet): void {
    this.byId.set(wallet.id, wallet);
    this.byUser.set(wallet.userId, [...this.of(wallet.userId), wallet]);
  }
}
