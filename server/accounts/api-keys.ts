import { nanoid } from "nanoid";
import { type ApiKey, type ApiKeyRequest, MOST_API_KEYS, type NewApiKey } from "../../protocol/accounts/api-key";
import { type Cancel, type Clock, repeat } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { Signal } from "../../protocol/base/signal";
import { bps, lamports, percentToBps } from "../../protocol/solana/money";
import { SerialQueues } from "../base/queues";
import type { Billing } from "../billing/billing";
import { type Database, isoTime } from "../store/database";
import type { ApiKeysTable } from "../store/tables/access";
import type { Admission } from "./admission";
import type { Caller, TradeCaps } from "./caller";
import { hashOf, SECRET_LENGTH } from "./secrets";

interface Parts {
  db: Database;
  clock: Clock;
  billing: Pick<Billing, "allowsApiKeys">;
  admission: Admission;
  /** Closes the sockets of the key whose id it carries. */
  ended: Signal<string>;
}

const PREFIX = "mw_";
/** A script's every call should not cost a write to the disk. */
const LAST_USE_PRECISION_MS = 60_000;
const PLAN_CHECK_MS = 1_000;

export const isApiKey = (token: string): boolean => token.startsWith(PREFIX);

const describe = (row: ApiKeysTable): ApiKey => ({
  id: row.id,
  name: row.name,
  ending: row.ending,
  perOrderLamports: row.per_order_lamports,
  perDayLamports: row.per_day_lamports,
  slippagePercent: row.slippage_bps / 100,
  tipLamports: row.tip_lamports,
  createdAt: row.created_at,
  lastUsedAt: row.last_used_at,
});

const capsIn = (row: ApiKeysTable): TradeCaps => ({
  keyId: row.id,
  perOrder: lamports(row.per_order_lamports),
  perDay: lamports(row.per_day_lamports),
  slippage: bps(row.slippage_bps),
  tip: lamports(row.tip_lamports),
});

/** Keys for scripts. Only a hash of each is stored. */
export class ApiKeys {
  /** Carries the key's id. */
  readonly revoked = new Signal<string>();
  private readonly creations = new SerialQueues();
  /** The user of each key that may have a socket open. */
  private readonly inUse = new Map<string, string>();

  constructor(private readonly parts: Parts) {}

  /** A socket's key is checked only when it connects, so this closes the sockets of users whose plan has run out. */
  start(): Cancel {
    return repeat(this.parts.clock, PLAN_CHECK_MS, () => {
      for (const [id, userId] of this.inUse) if (!this.parts.billing.allowsApiKeys(userId)) this.disconnect(id);
    });
  }

  async of(userId: string): Promise<ApiKey[]> {
    const rows = this.parts.db.selectFrom("api_keys").selectAll().where("user_id", "=", userId);
    return (await rows.orderBy("created_at").orderBy("id").execute()).map(describe);
  }

  create(userId: string, request: ApiKeyRequest): Promise<NewApiKey> {
    return this.creations.run(userId, async () => {
      this.requirePlan(userId);
      if ((await this.of(userId)).length >= MOST_API_KEYS) {
        throw new Refusal("apiKey.limit", `You have ${MOST_API_KEYS} API keys, which is the limit. Revoke one first.`);
      }
      const key = PREFIX + nanoid(SECRET_LENGTH);
      const row: ApiKeysTable = {
        id: nanoid(),
        user_id: userId,
        name: request.name,
        key_hash: hashOf(key),
        ending: key.slice(-4),
        per_order_lamports: request.perOrderLamports,
        per_day_lamports: request.perDayLamports,
        slippage_bps: Number(percentToBps(request.slippagePercent)),
        tip_lamports: request.tipLamports,
        created_at: isoTime(this.parts.clock.now()),
        last_used_at: null,
      };
      await this.parts.db.insertInto("api_keys").values(row).execute();
      return { ...describe(row), key };
    });
  }

  async revoke(userId: string, id: string): Promise<void> {
    const deleted = await this.parts.db
      .deleteFrom("api_keys")
      .where("id", "=", id)
      .where("user_id", "=", userId)
      .returning("id")
      .executeTakeFirst();
    if (!deleted) throw new Refusal("apiKey.unknown", "You have no such API key.");
    this.disconnect(id);
    this.revoked.emit(id);
  }

  /** For a rule that the key made. It is refused wherever a call with the key would be. */
  async capsOf(id: string): Promise<TradeCaps> {
    return capsIn(await this.require("api_keys.id", id));
  }

  async verify(key: string): Promise<Caller> {
    const { db, clock } = this.parts;
    const row = await this.require("key_hash", hashOf(key));
    this.inUse.set(row.id, row.user_id);
    if (row.last_used_at === null || clock.now() - Date.parse(row.last_used_at) > LAST_USE_PRECISION_MS) {
      await db
        .updateTable("api_keys")
        .set({ last_used_at: isoTime(clock.now()) })
        .where("id", "=", row.id)
        .execute();
    }
    return { userId: row.user_id, sessionId: row.id, signedInAt: Date.parse(row.created_at), caps: capsIn(row) };
  }

  private async require(column: "api_keys.id" | "key_hash", value: string): Promise<ApiKeysTable> {
    const { db, admission } = this.parts;
    const row = await db
      .selectFrom("api_keys")
      .innerJoin("users", "users.id", "api_keys.user_id")
      .selectAll("api_keys")
      .select("users.identity")
      .where(column, "=", value)
      .executeTakeFirst();
    if (!row || !admission.admits(row.identity)) {
      throw new Refusal("auth.required", "This API key is not known. It may have been revoked.");
    }
    this.requirePlan(row.user_id);
    return row;
  }

  private requirePlan(userId: string): void {
    if (!this.parts.billing.allowsApiKeys(userId)) {
      throw new Refusal("billing.planRequired", "API keys need a current Annual plan.");
    }
  }

  private disconnect(id: string): void {
    this.inUse.delete(id);
    this.parts.ended.emit(id);
  }
}
