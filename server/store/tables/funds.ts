import type { PlanId } from "../../../protocol/accounts/plan";

export interface InvoicesTable {
  id: string;
  user_id: string;
  plan_id: PlanId;
  lamports: string;
  recipient: string;
  reference: string;
  /** When its checkout was last opened. */
  opened_at: string;
  paid_at: string | null;
}

export interface PaymentsTable {
  /** The key, so that one transaction is credited once however many references it carries. */
  signature: string;
  invoice_id: string;
  user_id: string;
  plan_id: PlanId;
  lamports: string;
  credited_at: string;
  covers_until: string;
}

export interface FundsTables {
  invoices: InvoicesTable;
  payments: PaymentsTable;
}
