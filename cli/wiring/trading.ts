import { Halts } from "../../server/accounts/halts";
import type { ChainParts } from "../../server/chain/parts";
import { Sender } from "../../server/chain/senders/sender";
import { Courier } from "../../server/execution/chain/broadcaster";
import { Confirmer } from "../../server/execution/chain/confirmer";
import { Outbox } from "../../server/execution/chain/outbox";
import { Reconciler } from "../../server/execution/chain/reconciler";
import { RentRecovery } from "../../server/execution/chain/rent-recovery";
import { Armory } from "../../server/execution/chain/swap-templates";
import { OrderStore } from "../../server/execution/order-store";
import { PlatformFees } from "../../server/execution/platform-fees";
import { FallbackPrices } from "../../server/market/prices/fallback-prices";
import { BuyLimits } from "../../server/orders/checks/buy-limits";
import { SwapDesk } from "../../server/orders/order-service";
import type { TradingParts } from "../../server/orders/parts";
import { AggregatorSwaps } from "../../server/orders/routing/aggregator-swaps";
import { TradeRequests } from "../../server/orders/trade-requests";
import { VenueTrials } from "../../server/orders/venue-trials";
import { Portfolio } from "../../server/positions/portfolio";
import { Books } from "../../server/positions/position-store";
import { PriceWatchdog } from "../../server/positions/price-watchdog";
import type { WalletParts } from "../../server/wallets/parts";
import { readSettings } from "../settings/settings";
import type { Given, Wired } from "./infrastructure";
import { staleBuySchema } from "./landing-settings";

type Needs = keyof ChainParts | keyof WalletParts | "prices" | "market" | "feed" | "coins" | "settings" | "billing";

export async function wireTrading(given: Given<Needs>): Promise<Wired<TradingParts>> {
  const { db, clock, vault, rent, billing, watcher, settings, senderTransport, contacts, log } = given;
  const stored = { store: new OrderStore(db), books: new Books(db, clock), halts: new Halts(db, clock) };
  const sender = senderTransport && contacts.sender && new Sender(senderTransport, contacts.sender, clock, log);
  const buyStaleMs = readSettings(staleBuySchema, given.env).BUY_STALE_SECONDS * 1_000;
  const outbox = new Outbox({ ...given, ...stored, courier: new Courier({ ...given, ...stored, sender, buyStaleMs }) });
  await Promise.all([stored.books.load(), stored.halts.load(), outbox.load()]);

  const platformFees = new PlatformFees(billing, watcher);
  const limits = new BuyLimits({ ...given, ...stored, outbox });
  const armory = new Armory(vault, rent, platformFees, senderTransport?.tipAccounts);
  const parts = { ...given, ...stored, outbox, platformFees, limits, armory, sender };
  const fallback = given.prices instanceof FallbackPrices ? given.prices : undefined;
  const desk = new SwapDesk({ ...parts, aggregator: fallback && new AggregatorSwaps({ ...parts, prices: fallback }) });
  const portfolio = new Portfolio({ ...parts, polls: fallback?.polls });
  const venueTrials = new VenueTrials({ ...parts, desk });
  const { store: orders, books, halts } = stored;
  return {
    parts: {
      orders,
      books,
      halts,
      limits,
      outbox,
      desk,
      portfolio,
      venueTrials,
      trades: new TradeRequests(desk, settings),
    },
    running: [
      platformFees,
      ...(sender ? [sender] : []),
      new Reconciler(parts),
      portfolio,
      new PriceWatchdog({ ...parts, portfolio }),
      new Confirmer(parts),
      new RentRecovery(parts),
      venueTrials,
      { start: () => desk.considered.listen(() => given.blockhashes.expectOrders()) },
    ],
  };
}
