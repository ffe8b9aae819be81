import { Halts } from "../../server/accounts/halts";
import type { ChainParts } from "../../server/chain/parts";
import { Sender } from "../../server/chain/senders/sender";
import { Broadcaster } from "../../server/execution/chain/broadcaster";
import { Confirmer } from "../../server/execution/chain/confirmer";
import { Reconciler } from "../../server/execution/chain/reconciler";
import { RentRecovery } from "../../server/execution/chain/rent-recovery";
import { OrderStore } from "../../server/execution/order-store";
import { Outbox } from "../../server/execution/outbox";
import { PlatformFees } from "../../server/execution/platform-fees";
import { FallbackPrices } from "../../server/market/prices/fallback-prices";
import { BuyLimits } from "../../server/orders/checks/buy-limits";
import { OrderService } from "../../server/orders/order-service";
import type { TradingParts } from "../../server/orders/parts";
import { AggregatorSwaps } from "../../server/orders/routing/jupiter/router";
import { SwapTemplates } from "../../server/orders/routing/swap-templates";
import { TradeRequests } from "../../server/orders/trade-requests";
import { VenueTrials } from "../../server/orders/venue-trials";
import { Portfolio } from "../../server/positions/portfolio";
import { PositionStore } from "../../server/positions/position-store";
import { PriceWatchdog } from "../../server/positions/price-watchdog";
import type { WalletParts } from "../../server/wallets/parts";
import { readSettings } from "../settings/settings";
import type { Given, Wired } from "./infrastructure";
import { staleBuySchema } from "./landing-settings";

type Needs = keyof ChainParts | keyof WalletParts | "prices" | "market" | "feed" | "coins" | "settings" | "billing";

export async function wireTrading(given: Given<Needs>): Promise<Wired<TradingParts>> {
  const { db, clock, vault, rent, billing, watcher, settings, senderTransport, serviceHealth, log } = given;
  const stored = {
    store: new OrderStore(db),
    positionStore: new PositionStore(db, clock),
    halts: new Halts(db, clock),
  };
  const sender =
    senderTransport && serviceHealth.sender && new Sender(senderTransport, serviceHealth.sender, clock, log);
  const buyStaleMs = readSettings(staleBuySchema, given.env).BUY_STALE_SECONDS * 1_000;
  const outbox = new Outbox({
    ...given,
    ...stored,
    broadcaster: new Broadcaster({ ...given, ...stored, sender, buyStaleMs }),
  });
  await Promise.all([stored.positionStore.load(), stored.halts.load(), outbox.load()]);

  const platformFees = new PlatformFees(billing, watcher);
  const limits = new BuyLimits({ ...given, ...stored, outbox });
  const swapTemplates = new SwapTemplates(vault, rent, platformFees, senderTransport?.tipAccounts);
  const parts = { ...given, ...stored, outbox, platformFees, limits, swapTemplates, sender };
  const fallback = given.prices instanceof FallbackPrices ? given.prices : undefined;
  const orderService = new OrderService({
    ...parts,
    aggregator: fallback && new AggregatorSwaps({ ...parts, prices: fallback }),
  });
  const portfolio = new Portfolio({ ...parts, polls: fallback?.polls });
  const venueTrials = new VenueTrials({ ...parts, orderService });
  const { store: orders, positionStore, halts } = stored;
  return {
    parts: {
      orders,
      positionStore,
      halts,
      limits,
      outbox,
      orderService,
      portfolio,
      venueTrials,
      trades: new TradeRequests(orderService, settings),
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
      { start: () => orderService.considered.listen(() => given.blockhashes.expectOrders()) },
    ],
  };
}
