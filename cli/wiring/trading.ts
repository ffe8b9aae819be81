import { Armory } from "../../server/trading/armory";
import { Books } from "../../server/trading/books";
import { Confirmer } from "../../server/trading/confirmer";
import { OrderStore } from "../../server/trading/order-store";
import { Outbox } from "../../server/trading/outbox";
import { Portfolio } from "../../server/trading/portfolio";
import { Reconciler } from "../../server/trading/reconciler";
import { RentRecovery } from "../../server/trading/rent-recovery";
import { SwapDesk } from "../../server/trading/swap-desk";
import { TradeRequests } from "../../server/trading/trade-requests";
import type { AccountParts } from "./accounts";
import type { ChainParts } from "./chain";
import type { MarketParts } from "./market";
import type { Surroundings } from "./surroundings";

export interface TradingParts {
  orders: OrderStore;
  books: Books;
  outbox: Outbox;
  desk: SwapDesk;
  trades: TradeRequests;
  portfolio: Portfolio;
  confirmer: Confirmer;
  reconciler: Reconciler;
  rentRecovery: RentRecovery;
}

export async function wireTrading(
  given: Surroundings & ChainParts & MarketParts & AccountParts,
): Promise<TradingParts> {
  const [store, books] = [new OrderStore(given.db), new Books(given.db)];
  const outbox = new Outbox({ ...given, store, books });
  await books.load();
  await outbox.load();
  const parts = { ...given, store, books, outbox, armory: new Armory(given.vault, given.rent) };
  const desk = new SwapDesk(parts);
  return {
    orders: store,
    books,
    outbox,
    desk,
    trades: new TradeRequests(desk, given.settings),
    portfolio: new Portfolio(parts),
    confirmer: new Confirmer(parts),
    reconciler: new Reconciler(parts),
    rentRecovery: new RentRecovery(parts),
  };
}
