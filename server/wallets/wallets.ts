import { nanoid } from "nanoid";
import type { Clock } from "../../protocol/clock";
import { Refusal } from "../../protocol/errors";
import { Signal } from "../../protocol/signal";
import type { Wallet } from "../../protocol/wallet";
import { type Database, isoTime } from "../store/database";
import type { WalletsTable } from "../store/schema";
import type { SealedKey } from "./vault";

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
  private readonly primaryIds = new Map<string, string | null>();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  async load(): Promise<void> {
    const rows = await this.db
      .selectFrom("wallets")
      .selectAll()
      .where("deleted_at", "is", null)
      .orderBy("created_at")
      .orderBy("name")
      .execute();
    for (const row of rows) this.remember(fromRow(row));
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

  /** A user's first wallet becomes their primary one. */
  async add(userId: string, name: string, { address, sealed }: SealedKey): Promise<TradingWallet> {
    const created_at = isoTime(this.clock.now());
    const row = { id: nanoid(), user_id: userId, name, address, sealed_key: sealed, created_at, deleted_at: null };
    await this.db.insertInto("wallets").values(row).execute();
    const wallet = fromRow(row);
    this.remember(wallet);
    this.added.emit(wallet);
    if (this.primaryIds.get(userId)) this.changed.emit(userId);
    else await this.activate(userId, wallet.id);
    return wallet;
  }

  async activate(userId: string, walletId: string): Promise<void> {
    const { id } = this.require(userId, walletId);
    await this.db.updateTable("users").set({ primary_wallet_id: id }).where("id", "=", userId).execute();
    this.primaryIds.set(userId, id);
    this.changed.emit(userId);
  }

  private remember(wallet: TradingWallet): void {
    this.byId.set(wallet.id, wallet);
    this.byUser.set(wallet.userId, [...this.of(wallet.userId), wallet]);
  }
}
