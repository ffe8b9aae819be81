import type { ChainParts } from "../../server/chain/parts";
import type { TradingParts } from "../../server/trading/parts";
import type { TransferParts } from "../../server/wallets/transfer-parts";
import { Transfers } from "../../server/wallets/transfers";
import { Withdrawals } from "../../server/wallets/withdrawals";
import type { Given, Wired } from "./surroundings";

export function wireTransfers(given: Given<keyof ChainParts | keyof TradingParts | "balances">): Wired<TransferParts> {
  const parts = { ...given, transfers: new Transfers(given) };
  const withdrawals = new Withdrawals(parts);
  return { parts: { withdrawals }, running: [withdrawals] };
}
