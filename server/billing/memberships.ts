import type { Subscription } from "../../protocol/accounts/billing";
import { PLANS } from "../../protocol/accounts/plan";
import { solText } from "../../protocol/solana/money";
import type { Basics } from "../base/basics";
import { DAY_MS } from "../base/durations";
import { SerialQueues } from "../base/queues";
import { type Database, isoTime } from "../store/database";
import type { InvoicesTable, PaymentsTable } from "../store/tables/funds";
import type { Billing, PlatformFee } from "./billing";

interface Parts extends Pick<Basics, "clock" | "notices" | "changes"> {
  db: Database;
  wallets: { idsEverOf(userId: string): readonly string[] };
}

interface Terms {
  enabled: boolean;
  platformFee: PlatformFee | null;
  communityUrl: string | null;
}

const FREE_IDENTITIES = ["owner", "practice"];

/** Who has paid until when. Expiry is not stored: it follows from the current time. */
export class Memberships implements Billing {
  readonly enabled: boolean;
  readonly platformFee: PlatformFee | null;
  /** Oldest first, so the last one ends last. */
  private readonly payments = new Map<string, PaymentsTable[]>();
  private readonly freeUsers = new Set<string>();
  private readonly turns = new SerialQueues();

  constructor(
    private readonly parts: Parts,
    private readonly terms: Terms,
  ) {
    this.enabled = terms.enabled;
    this.platformFee = terms.platformFee;
  }

  async load(): Promise<void> {
    const { db } = this.parts;
    for (const row of await db.selectFrom("payments").selectAll().orderBy("covers_until").execute()) this.keep(row);
    const users = db.selectFrom("users").select(["id", "identity"]).where("identity", "in", FREE_IDENTITIES);
    for (const user of await users.execute()) this.noteUser(user);
  }

  noteUser({ id, identity }: { id: string; identity: string }): void {
    if (FREE_IDENTITIES.includes(identity)) this.freeUsers.add(id);
  }

  isFree(userId: string): boolean {
    return !this.enabled || this.freeUsers.has(userId);
  }

  statusOf(userId: string): Subscription["status"] {
    if (this.isFree(userId) || this.running(userId).length > 0) return "active";
    // A wallet may date from before billing was turned on, and its owner must still be able to sell and withdraw.
    const mayHoldFunds = this.parts.wallets.idsEverOf(userId).length > 0;
    return this.payments.has(userId) || mayHoldFunds ? "expired" : "inactive";
  }

  /** The annual plan's extras start when it is paid for, even if days of a shorter plan are left. */
  allowsApiKeys(userId: string): boolean {
    return this.isFree(userId) || this.running(userId).some(({ plan_id }) => plan_id === "annual");
  }

  /** Each paying user's latest payment. */
  latest(): PaymentsTable[] {
    return [...this.payments].flatMap(([userId, payments]) => (this.isFree(userId) ? [] : payments.slice(-1)));
  }

  describe(userId: string): Subscription {
    const payments = this.payments.get(userId) ?? [];
    const last = payments.at(-1);
    const annual = this.running(userId).find(({ plan_id }) => plan_id === "annual");
    return {
      status: this.statusOf(userId),
      free: this.isFree(userId),
      planId: (annual ?? last)?.plan_id ?? null,
      expiresAt: last?.covers_until ?? null,
      communityUrl: this.allowsApiKeys(userId) ? this.terms.communityUrl : null,
      payments: payments.toReversed().map(({ signature, plan_id, lamports, credited_at }) => ({
        signature,
        planId: plan_id,
        amountLamports: lamports,
        creditedAt: credited_at,
      })),
    };
  }

  /** Adds the plan's days to whatever is left. A signature that has been credited before adds nothing. */
  credit({ id, user_id: userId, plan_id }: InvoicesTable, signature: string, paid: bigint): Promise<void> {
    const { db, clock, notices, changes } = this.parts;
    const { name, durationDays } = PLANS[plan_id];
    return this.turns.run(userId, async () => {
      const last = this.running(userId).at(-1);
      const payment: PaymentsTable = {
        signature,
        invoice_id: id,
        user_id: userId,
        plan_id,
        lamports: paid.toString(),
        credited_at: isoTime(clock.now()),
        covers_until: isoTime((last ? Date.parse(last.covers_until) : clock.now()) + durationDays * DAY_MS),
      };
      const credited = await db.transaction().execute(async (writes) => {
        const insert = writes
          .insertInto("payments")
          .values(payment)
          .onConflict((conflict) => conflict.doNothing());
        if ((await insert.executeTakeFirst()).numInsertedOrUpdatedRows !== 1n) return false;
        await writes.updateTable("invoices").set({ paid_at: payment.credited_at }).where("id", "=", id).execute();
        return true;
      });
      if (!credited) return;
      this.keep(payment);
      changes.emit({ userId, resource: "billing" });
      const body = `${solText(paid)} received. Your plan runs until ${payment.covers_until.slice(0, 10)}.`;
      notices.emit({ userId, id: `payment:${signature}`, kind: "fill", title: `${name} plan paid`, body });
    });
  }

  private running(userId: string): PaymentsTable[] {
    const now = this.parts.clock.now();
    return (this.payments.get(userId) ?? []).filter(({ covers_until }) => Date.parse(covers_until) > now);
  }

  private keep(payment: PaymentsTable): void {
    this.payments.set(payment.user_id, [...(this.payments.get(payment.user_id) ?? []), payment]);
  }
}
