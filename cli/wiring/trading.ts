import type { ChainParts } from "../../server/chain/parts";
import { Armory } from "../../server/trading/armory";
import { Books } from "../../server/trading/books";
import { Confirmer } from "../../server/trading/confirmer";
import { OrderStore } from "../../server/trading/order-store";
import { Outbox } from "../../server/trading/outbox";
import type { TradingParts } from "../../server/trading/parts";
import { Portfolio } from "../../server/trading/portfolio";
import { Reconciler } from "../../server/trading/reconciler";
import { RentRecovery } from "../../server/trading/rent-recovery";
import { SwapDesk } from "../../server/trading/swap-desk";
import { TradeRequests } from "../../server/trading/trade-requests";
import type { WalletParts } from "../../server/wallets/parts";
import type { Given, Wired } from "./surroundings";

type Needs = keyof ChainParts | keyof WalletParts | "prices" | "market" | "coins" | "settings" | "billing";

export async function wireTrading(given: Given<Needs>): Promise<Wired<TradingParts>> {
  const [store, books] = [new OrderStore(given.db), new Books(given.db)];
  const outbox = new Outbox({ ...given, store, books });
  await books.load();
  await outbox.load();
  const parts = { ...given, store, books, outbox, armory: new Armory(given.vault, given.rent) };
  const [desk, portfolio] = [new SwapDesk(parts), new Portfolio(parts)];
  return {
    parts: { orders: store, books, outbox, desk, portfolio, trades: new TradeRequests(desk, given.settings) },
    running: [new Reconciler(parts), portfolio, new Confirmer(parts), new RentRecovery(parts)],
  };
}
