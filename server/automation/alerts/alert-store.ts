import type { Clock } from "../../../protocol/base/clock";
import { shortAddress } from "../../../protocol/solana/address";
import type { Database } from "../../store/database";
import { readStored } from "../../store/read-stored";
import { NO_ORDERS } from "../decision";
import type { Storage } from "../kind";
import type { UnreadableRows } from "../../store/unreadable-rows";
import {
  type Alert,
  type AlertState,
  expiryOf,
  type Progress,
  progressSchema,
  type Terms,
  termsSchema,
} from "./alert-state";

export const automationId = (userId: string, id: string): string => `alert:${userId}:${id}`;

export function newAlert(owner: AlertState["owner"], terms: Terms, progress: Progress, clock: Clock): Alert {
  const deadlineMs = clock.monotonic() + expiryOf(terms) - clock.now();
  const state = { ...NO_ORDERS, owner, terms, progress, deadlineMs, creatorProblem: null };
  return { ...owner, id: automationId(owner.userId, terms.id), walletId: "", state };
}

/** A row that cannot be read is reported, and deleted. */
export async function loadAlerts(db: Database, unreadable: UnreadableRows, clock: Clock): Promise<Alert[]> {
  const alerts: Alert[] = [];
  for (const { user_id: userId, id, mint, ...row } of await db.selectFrom("coin_alerts").selectAll().execute()) {
    const terms = readStored(termsSchema, row.terms);
    const progress = readStored(progressSchema, row.progress);
    if (terms && progress) alerts.push(newAlert({ userId, mint }, terms, progress, clock));
    else {
      const title = `An alert was lost: ${shortAddress(mint)}`;
      const body = "It could not be read from the database. If you set it yourself, set it again.";
      unreadable.report(JSON.stringify(row), { userId, id: automationId(userId, id), title, body, mint });
      await deleteAlert(db, userId, id);
    }
  }
  return alerts.sort((a, b) => a.state.terms.createdAt.localeCompare(b.state.terms.createdAt));
}

async function deleteAlert(db: Database, userId: string, id: string): Promise<void> {
  await db.deleteFrom("coin_alerts").where("user_id", "=", userId).where("id", "=", id).execute();
}

export async function writeAlert(db: Database, { owner, terms, progress }: AlertState): Promise<void> {
  if (progress.forgotten) return deleteAlert(db, owner.userId, terms.id);
  const texts = { mint: owner.mint, terms: JSON.stringify(terms), progress: JSON.stringify(progress) };
  const insert = db.insertInto("coin_alerts").values({ user_id: owner.userId, id: terms.id, ...texts });
  await insert.onConflict((conflict) => conflict.columns(["user_id", "id"]).doUpdateSet(texts)).execute();
}

/**
 * The delay batches a rising price's peaks. It also lets an alert's message reach the database before its end does. After
 * a crash between the two it fires again, and the inbox drops the repeat by its id.
 */
const SAVE_DELAY_MS = 2_000;

export const alertStorage = (database: Database): Storage<AlertState> => ({
  storedPart: ({ progress }) => progress,
  delayMs: SAVE_DELAY_MS,
  write: (changed) =>
    database.transaction().execute(async (db) => {
      for (const { state } of changed) await writeAlert(db, state);
    }),
});
