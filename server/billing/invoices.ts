import { randomBytes } from "node:crypto";
import bs58 from "bs58";
import { nanoid } from "nanoid";
import { type PlanId, PLANS, priceOf } from "../../protocol/accounts/plan";
import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import type { Address } from "../../protocol/solana/address";
import { SerialQueues } from "../base/queues";
import { type Database, isoTime } from "../store/database";
import type { InvoicesTable } from "../store/tables/funds";

/** An invoice never lapses, since whoever still has its QR code can still pay it. */
export class Invoices {
  private readonly turns = new SerialQueues();

  constructor(
    private readonly parts: { db: Database; clock: Clock },
    private readonly treasury: Address | undefined,
  ) {}

  /** An unpaid invoice for the same thing is used again, so a reload or a second tab shows the same code. */
  async open(userId: string, planId: PlanId): Promise<InvoicesTable> {
    const { db, clock } = this.parts;
    const lamports = priceOf(PLANS[planId]).toString();
    const terms = { user_id: userId, plan_id: planId, lamports, recipient: this.requireTreasury() };
    return this.turns.run(userId, async () => {
      const opened_at = isoTime(clock.now());
      const unpaid = await db
        .updateTable("invoices")
        .set({ opened_at })
        .where((where) => where.and(terms))
        .where("paid_at", "is", null)
        .returningAll()
        .executeTakeFirst();
      if (unpaid) return unpaid;
      const invoice = { ...terms, id: nanoid(), reference: bs58.encode(randomBytes(32)), opened_at, paid_at: null };
      await db.insertInto("invoices").values(invoice).execute();
      return invoice;
    });
  }

  async require(userId: string, id: string): Promise<InvoicesTable> {
    this.requireTreasury();
    const query = this.parts.db.selectFrom("invoices").selectAll().where("user_id", "=", userId).where("id", "=", id);
    const invoice = await query.executeTakeFirst();
    if (!invoice) throw new Refusal("invoice.unknown", "You have no invoice with that id.");
    return invoice;
  }

  openedSince(timeMs: number): Promise<InvoicesTable[]> {
    return this.parts.db.selectFrom("invoices").selectAll().where("opened_at", ">", isoTime(timeMs)).execute();
  }

  private requireTreasury(): Address {
    if (this.treasury !== undefined) return this.treasury;
    throw new Refusal("billing.off", "Billing is off on this server, so there is nothing to pay.");
  }
}
