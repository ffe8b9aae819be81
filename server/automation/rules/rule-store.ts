import type { Clock } from "../../../protocol/base/clock";
import { parseRule } from "../../../protocol/trading/line/rule";
import type { Database } from "../../store/database";
import { readStored } from "../../store/read-stored";
import type { OrdersTable } from "../../store/schema";
import type { RulesTable } from "../../store/tables/automation";
import { type ArmedRule, bindingsSchema, type RuleTerms } from "./rule-state";

export function newRule(row: RulesTable, terms: RuleTerms, clock: Clock): ArmedRule {
  const usedMs = Math.max(0, clock.now() - Date.parse(row.created_at));
  return { row, terms, buys: new Map(), skipped: 0, deadlineMs: clock.monotonic() + terms.seconds * 1_000 - usedMs };
}

export function noteOrder(
  { buys }: ArmedRule,
  order: Pick<OrdersTable, "mint" | "status" | "post_id" | "amount_in">,
): void {
  const { mint, status, post_id: postId, amount_in } = order;
  buys.set(mint, { status, postId, spent: status === "filled" ? BigInt(amount_in ?? 0) : 0n });
}

/** With what it has bought and skipped. Undefined if its row cannot be read. */
export async function loadRule(db: Database, row: RulesTable, clock: Clock): Promise<ArmedRule | undefined> {
  const { rule: line } = parseRule(row.line);
  const bindings = readStored(bindingsSchema, row.bindings);
  if (!line || !bindings) return undefined;
  const rule = newRule(row, { ...line, bindings }, clock);
  const ofRule = { user_id: row.user_id, rule_id: row.id };
  const buys = db.selectFrom("orders").select(["mint", "status", "post_id", "amount_in"]);
  for (const order of await buys.where((is) => is.and({ ...ofRule, action: "buy" })).execute()) noteOrder(rule, order);
  const skips = db.selectFrom("rule_skips").select(({ fn }) => fn.max<number | null>("ordinal").as("last"));
  rule.skipped = (await skips.where((is) => is.and(ofRule)).executeTakeFirst())?.last ?? 0;
  return rule;
}

export function updateRule(db: Database, { user_id, id, status, note, bindings }: RulesTable): Promise<unknown> {
  return db
    .updateTable("rules")
    .set({ status, note, bindings })
    .where((is) => is.and({ user_id, id }))
    .execute();
}
