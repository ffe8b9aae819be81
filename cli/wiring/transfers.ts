import { Checkout } from "../../server/transfers/checkout";
import type { TransferParts } from "../../server/transfers/parts";
import { Transfers } from "../../server/transfers/transfers";
import { Withdrawals } from "../../server/transfers/withdrawals";
import type { Given, Wired } from "./infrastructure";

type Sending = "outbox" | "orders" | "chainExecution" | "orderChecks" | "balances" | "blockhashes" | "rent" | "rpc";
type Needs = Sending | "invoices" | "paymentWatcher" | "memberships" | "users";

export function wireTransfers(given: Given<Needs>): Wired<TransferParts> {
  const { db, outbox, orders, chainExecution, orderChecks, balances, blockhashes, rent, rpc } = given;
  const { invoices, paymentWatcher, memberships, users, notices, changes, clock } = given;
  const transfers = new Transfers({ outbox, orders, chainExecution, orderChecks, balances, blockhashes, rent, rpc });
  const withdrawals = new Withdrawals({ db, outbox, transfers, notices, changes, clock });
  const checkout = new Checkout({ invoices, paymentWatcher, transfers, orders });
  // Billing is wired before accounts, so only here can it be told of new users.
  const newUsers = { start: () => users.admitted.listen((user) => memberships.noteUser(user)) };
  return { parts: { withdrawals, checkout }, running: [withdrawals, newUsers] };
}
