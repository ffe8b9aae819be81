import type { Cancel, Clock } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import type { Address } from "../../../protocol/solana/address";
import type { RuleMatch } from "../../../protocol/trading/rule";
import { attempt, type Log } from "../../base/log";
import { inChunks } from "../../base/queues";
import type { Outbox } from "../../execution/outbox";
import type { CoinStore } from "../../market/coins/coin-store";
import { type Database, isoTime } from "../../store/database";
import type { RuleSkipsTable } from "../../store/tables/automation";
import type { Occasion } from "./occasions";
import type { ArmedRule } from "./rule-state";

export interface MatchLogParts {
  db: Database;
  outbox: Outbox;
  coins: CoinStore;
  clock: Clock;
  log: Log;
}

/** A rule on every launch skips tens of thousands a day. */
const SKIPS_KEPT = 1_000;
const MOST_UNSAVED = 10_000;
/** Skips are written a little later, so that the buy which the same event caused does not wait for them. */
const SAVE_DELAY_MS = 100;
const RETRY_MS = 1_000;

/** Why each rule bought or skipped. A buy's entry is its order, so only skips are stored here. */
export class MatchLog {
  /** Carries the user's id. */
  readonly changed = new Signal<string>();
  private readonly unsaved: RuleSkipsTable[] = [];
  private cancelTimer: Cancel | undefined;

  constructor(private readonly parts: MatchLogParts) {}

  start(): Cancel {
    return () => void attempt(this.parts.log, "save rules' matches", this.save());
  }

  skip(rule: ArmedRule, { post }: Occasion, mint: Address | null, reason: string): void {
    const { coins, clock } = this.parts;
    const { user_id, id: rule_id } = rule.row;
    const about = { mint, symbol: (mint && coins.get(mint)?.symbol) ?? null, post_id: post?.id_str ?? null };
    const ordinal = ++rule.skipped;
    if (this.unsaved.length < MOST_UNSAVED)
      this.unsaved.push({ user_id, rule_id, ordinal, ...about, reason, created_at: isoTime(clock.now()) });
    this.saveIn(SAVE_DELAY_MS);
    this.changed.emit(user_id);
  }

  /** Newest first. A buy is listed once the chain has decided it. */
  async of(userId: string, ruleId: string): Promise<RuleMatch[]> {
    const { db } = this.parts;
    await this.save();
    const ofRule = { user_id: userId, rule_id: ruleId };
    const skips = await db
      .selectFrom("rule_skips")
      .selectAll()
      .where((is) => is.and(ofRule))
      .orderBy("ordinal", "desc")
      .execute();
    const orders = await db
      .selectFrom("orders")
      .select(["mint", "symbol", "post_id", "status", "reason", "error", "created_at"])
      .where((is) => is.and({ ...ofRule, action: "buy" }))
      .where("status", "!=", "pending")
      .execute();
    const decided = orders.map(({ status, reason, error, ...order }) =>
      status === "filled"
        ? { ...order, reason: reason ?? "", bought: true }
        : { ...order, reason: `Its buy ${status}. ${error ?? ""}` },
    );
    return [...skips, ...decided]
      .map((row): RuleMatch => ({
        mint: row.mint,
        symbol: row.symbol,
        postId: row.post_id,
        outcome: "bought" in row ? "bought" : "skipped",
        reason: row.reason,
        at: row.created_at,
      }))
      .sort((a, b) => b.at.localeCompare(a.at));
  }

  private saveIn(delayMs: number): void {
    const { clock, log } = this.parts;
    this.cancelTimer ??= clock.after(delayMs, () => {
      void attempt(log, "save rules' matches", this.save()).then(
        () => this.unsaved.length > 0 && this.saveIn(RETRY_MS),
      );
    });
  }

  /** The write is queued in the outbox, because a shutdown waits for the outbox's queues. */
  private save(): Promise<void> {
    const { db, outbox } = this.parts;
    this.cancelTimer?.();
    this.cancelTimer = undefined;
    return outbox.inTurn("save rules' matches", async () => {
      for (const rows of inChunks(this.unsaved, 200)) {
        await db
          .insertInto("rule_skips")
          .values(rows)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
        this.unsaved.splice(0, rows.length);
        for (const { user_id, rule_id, ordinal } of rows.filter(
          (row) => row.ordinal % 100 === 0 && row.ordinal > SKIPS_KEPT,
        ))
          await db
            .deleteFrom("rule_skips")
            .where((is) => is.and({ user_id, rule_id }))
            .where("ordinal", "<=", ordinal - SKIPS_KEPT)
            .execute();
      }
    });
  }
}
