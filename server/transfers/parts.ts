import type { Checkout } from "./checkout";
import type { Withdrawals } from "./withdrawals";

export interface TransferParts {
  withdrawals: Withdrawals;
  checkout: Checkout;
}
