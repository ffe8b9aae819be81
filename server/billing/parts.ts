import type { Billing } from "./billing";
import type { Invoices } from "./invoices";
import type { Memberships } from "./memberships";
import type { PaymentWatcher } from "./payment-watcher";

export interface BillingParts {
  billing: Billing;
  memberships: Memberships;
  invoices: Invoices;
  paymentWatcher: PaymentWatcher;
}
