import type { Checkout } from "../billing/checkout";
import type { Withdrawals } from "./withdrawals";

export interface TransferParts {
  withdrawals: Withdrawals;
  checkout: Checkout;
}
