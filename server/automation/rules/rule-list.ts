import type { Clock } from "../../../protocol/base/clock";
import { obtain } from "../../../protocol/base/obtain";
import { DAY_MS } from "../../base/durations";
import type { Outbox } from "../../execution/outbox";
import { type Database, isoTime } from "../../store/database";
import type { UnreadableRows } from "../../store/unreadable-rows";
import { ArmedRules } from "./armed-rules";
import { type ArmedRule, isOpen } from "./rule-state";
import { loadRule, updateRule } from "./rule-store";

export interface RuleListParts {
  db: Database;
  outbox: Outbox;
  unreadable: UnreadableRows;
  clock: Clock;
}

const ENDED_KEPT = 20;
/** No rule that was armed longer ago is still open. */
const LISTED_MS = 31 * DAY_MS;

/** Every user's open rules, and the last few that ended. */
export class RuleList {
  readonly armed = new ArmedRules();
  private readonly byUser = new Map<string, ArmedRule[]>();
  private readonly unsaved = new Set<ArmedRule>();

  constructor(
    private readonly parts: RuleListParts,
    /** Such a rule stays listed, however long ago it stopped buying. */
    private readonly isMirroring: (row: ArmedRule["row"]) => boolean,
  ) {}

  async load(): Promise<void> {
    const { db, unreadable, clock } = this.parts;
    const recent = db
      .selectFrom("rules")
      .selectAll()
      .where((is) =>
        is.or([
          is("status", "in", ["armed", "paused"]),
          is("created_at", ">", isoTime(clock.now() - LISTED_MS)),
          is("id", "in", is.selectFrom("mirrors").select("rule_id")),
        ]),
      );
    const ended = new Map<string, number>();
    for (const row of await recent.orderBy("created_at", "desc").execute()) {
      const isEnded = row.status !== "armed" && row.status !== "paused" && !this.isMirroring(row);
      if (isEnded) ended.set(row.user_id, (ended.get(row.user_id) ?? 0) + 1);
      if (isEnded && (ended.get(row.user_id) ?? 0) > ENDED_KEPT) continue;
      const rule = await loadRule(db, row, clock);
      if (rule) this.add(rule, "oldest");
      else if (!isEnded) {
        const body = `"${row.line}" could not be read, and has ended.`;
        unreadable.report(row.bindings, { userId: row.user_id, id: `rule:${row.id}`, title: "A rule has ended", body });
        await updateRule(db, { ...row, status: "ended", note: "It could not be read." });
      }
    }
  }

  /** Oldest first. */
  of(userId: string): readonly ArmedRule[] {
    return this.byUser.get(userId) ?? [];
  }

  open(): ArmedRule[] {
    return [...this.byUser.values()].flat().filter(isOpen);
  }

  get(userId: string, id: string): ArmedRule | undefined {
    return this.of(userId).find(({ row }) => row.id === id);
  }

  /** Also one that ended long ago. */
  async find(userId: string, id: string): Promise<ArmedRule | undefined> {
    const { db, clock } = this.parts;
    const listed = this.get(userId, id);
    if (listed) return listed;
    const row = await db
      .selectFrom("rules")
      .selectAll()
      .where((is) => is.and({ user_id: userId, id }))
      .executeTakeFirst();
    return row && loadRule(db, row, clock);
  }

  add(rule: ArmedRule, place: "newest" | "oldest" = "newest"): void {
    const rules = obtain(this.byUser, rule.row.user_id, () => []);
    if (place === "newest") rules.push(rule);
    else rules.unshift(rule);
    this.armed.note(rule);
    const forgotten = rules.filter((one) => !isOpen(one) && !this.isMirroring(one.row)).slice(0, -ENDED_KEPT);
    this.byUser.set(
      rule.row.user_id,
      rules.filter((one) => !forgotten.includes(one)),
    );
  }

  /** It takes effect at once, and is stored by the next `save`. */
  change(rule: ArmedRule, fields: Partial<ArmedRule["row"]>): void {
    rule.row = { ...rule.row, ...fields };
    this.armed.note(rule);
    this.unsaved.add(rule);
  }

  /** The write is queued in the outbox, because a shutdown waits for the outbox's queues. */
  save(): Promise<void> {
    const { db, outbox } = this.parts;
    return outbox.inTurn("save rules", async () => {
      for (const rule of this.unsaved) {
        const { row } = rule;
        await updateRule(db, row);
        if (rule.row === row) this.unsaved.delete(rule);
      }
    });
  }
}
