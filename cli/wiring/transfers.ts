import { Checkout } from "../../server/billing/checkout";
import type { BillingParts } from "../../server/billing/parts";
import type { ChainParts } from "../../server/chain/parts";
import type { TradingParts } from "../../server/trading/parts";
import type { TransferParts } from "../../server/wallets/transfer-parts";
import { Transfers } from "../../server/wallets/transfers";
import { Withdrawals } from "../../server/wallets/withdrawals";
import type { Given, Wired } from "./surroundings";

type Needs = keyof ChainParts | keyof TradingParts | keyof BillingParts | "balances" | "users";

export function wireTransfers(given: Given<Needs>): Wired<TransferParts> {
  const parts = { ...given, transfers: new Transfers(given) };
  const withdrawals = new Withdrawals(parts);
  // Billing is wired before accounts, so only here can it be told of new users.
  const newUsers = { start: () => given.users.admitted.listen((user) => given.memberships.noteUser(user)) };
  return { parts: { withdrawals, checkout: new Checkout(parts) }, running: [withdrawals, newUsers] };
}
