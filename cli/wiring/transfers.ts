import type { BillingParts } from "../../server/billing/parts";
import type { ChainParts } from "../../server/chain/parts";
import type { TradingParts } from "../../server/orders/parts";
import { Checkout } from "../../server/transfers/checkout";
import type { TransferParts } from "../../server/transfers/parts";
import { Transfers } from "../../server/transfers/transfers";
import { Withdrawals } from "../../server/transfers/withdrawals";
import type { Given, Wired } from "./infrastructure";

type Needs = keyof ChainParts | keyof TradingParts | keyof BillingParts | "balances" | "users";

export function wireTransfers(given: Given<Needs>): Wired<TransferParts> {
  const parts = { ...given, transfers: new Transfers(given) };
  const withdrawals = new Withdrawals(parts);
  // Billing is wired before accounts, so only here can it be told of new users.
  const newUsers = { start: () => given.users.admitted.listen((user) => given.memberships.noteUser(user)) };
  return { parts: { withdrawals, checkout: new Checkout(parts) }, running: [withdrawals, newUsers] };
}
