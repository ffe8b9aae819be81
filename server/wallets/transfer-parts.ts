import type { Withdrawals } from "./withdrawals";

export interface TransferParts {
  withdrawals: Withdrawals;
}
