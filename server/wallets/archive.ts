import { type Cancel, type Clock, repeat, together } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import type { ArchivedWallet } from "../../protocol/wallets/wallet";
import { ARCHIVE_DAYS } from "../../protocol/wallets/limits";
import { DAY_MS, HOUR_MS } from "../base/durations";
import { attempt, type Log } from "../base/log";
import { type Database, isoTime } from "../store/database";
import type { WalletsTable } from "../store/schema";
import { ERASED } from "./vault";
import type { TradingWallet, Wallets } from "./wallets";

const KEPT_MS = ARCHIVE_DAYS * DAY_MS;

/** The encrypted keys of deleted wallets, kept for a while in case the deletion was a mistake. */
export class Archive {
  constructor(private readonly parts: { db: Database; wallets: Wallets; clock: Clock; log: Log }) {}

  start(): Cancel {
    const { clock, log } = this.parts;
    const sweep = (): Promise<void> => attempt(log, "erase archived keys", this.eraseOld());
    return together(
      clock.after(0, () => void sweep()),
      repeat(clock, HOUR_MS, sweep),
    );
  }

  async of(userId: string): Promise<ArchivedWallet[]> {
    return (await this.rowsOf(userId)).map(({ id, name, address, deleted_at }) => ({
      id,
      walletName: name,
      walletAddress: address,
      deletedAt: deleted_at,
      erasedAt: isoTime(Date.parse(deleted_at) + KEPT_MS),
    }));
  }

  /** It comes back under a new id, so no stop or resting order from before the deletion can fire by surprise. */
  async restore(userId: string, walletId: string): Promise<TradingWallet> {
    const row = (await this.rowsOf(userId)).find(({ id }) => id === walletId);
    if (!row) throw new Refusal("wallet.unknown", `You deleted no such wallet in the last ${ARCHIVE_DAYS} days.`);
    return this.parts.wallets.add(userId, row.name, { address: row.address, sealed: row.sealed_key });
  }

  private get cutOff(): string {
    return isoTime(this.parts.clock.now() - KEPT_MS);
  }

  private rowsOf(userId: string): Promise<(WalletsTable & { deleted_at: string })[]> {
    return this.parts.db
      .selectFrom("wallets")
      .selectAll()
      .where("user_id", "=", userId)
      .where("deleted_at", ">", this.cutOff)
      .where("sealed_key", "!=", ERASED)
      .orderBy("deleted_at", "desc")
      .$narrowType<{ deleted_at: string }>()
      .execute();
  }

  private eraseOld(): Promise<unknown> {
    return this.parts.db
      .updateTable("wallets")
      .set({ sealed_key: ERASED })
      .where("deleted_at", "<=", this.cutOff)
      .where("sealed_key", "!=", ERASED)
      .execute();
  }
}
