import type { ChainParts } from "../../server/chain/parts";
import { Sender } from "../../server/chain/sender";
import { AggregatorSwaps } from "../../server/trading/aggregator-swaps";
import { Armory } from "../../server/trading/armory";
import { Books } from "../../server/trading/books";
import { BuyLimits } from "../../server/trading/buy-limits";
import { Confirmer } from "../../server/trading/confirmer";
import { Courier } from "../../server/trading/courier";
import { Halts } from "../../server/trading/halts";
import { OrderStore } from "../../server/trading/order-store";
import { Outbox } from "../../server/trading/outbox";
import type { TradingParts } from "../../server/trading/parts";
import { PlatformFees } from "../../server/trading/platform-fees";
import { Portfolio } from "../../server/trading/portfolio";
import { PriceWatchdog } from "../../server/trading/price-watchdog";
import { Reconciler } from "../../server/trading/reconciler";
import { RentRecovery } from "../../server/trading/rent-recovery";
import { SwapDesk } from "../../server/trading/swap-desk";
import { TradeRequests } from "../../server/trading/trade-requests";
import { VenueTrials } from "../../server/trading/venue-trials";
import { FallbackPrices } from "../../server/venues/jupiter/fallback-prices";
import type { WalletParts } from "../../server/wallets/parts";
import { readSettings } from "../settings";
import { staleBuySchema } from "./landing-settings";
import type { Given, Wired } from "./surroundings";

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
