import { PlatformFees } from "../../server/execution/platform-fees";
import { BuyLimits } from "../../server/orders/checks/buy-limits";
import { OrderChecks } from "../../server/orders/checks/order-checks";
import { OrderService } from "../../server/orders/order-service";
import type { OrderParts } from "../../server/orders/parts";
import { ArmedSales } from "../../server/orders/routing/armed-sales";
import { JupiterRouter } from "../../server/orders/routing/jupiter/router";
import { SwapTemplates } from "../../server/orders/routing/swap-templates";
import { VenueRouter } from "../../server/orders/routing/venue-router";
import { TradeRequests } from "../../server/orders/trade-requests";
import { TradedPosts } from "../../server/orders/traded-posts";
import { VenueTrials } from "../../server/orders/venue-trials";
import { Portfolio } from "../../server/positions/portfolio";
import { PriceWatchdog } from "../../server/positions/price-watchdog";
import { loadUnreadCoins } from "../../server/positions/unread-coins";
import type { Given, Wired } from "./infrastructure";
import type { VenueParts } from "./venues";

type Chain = "rpc" | "rent" | "watcher" | "feeMarket" | "blockhashes" | "solPrice";
type Market = "prices" | "market" | "feed" | "coins" | "namesakes" | "posts";
type Execution = "orders" | "positionStore" | "halts" | "outbox" | "execution" | "sender" | "buyStaleMs";
type Needs =
  Chain | Market | Execution | "wallets" | "balances" | "settings" | "billing" | "disk" | "exitIndex" | "strategies";

export async function wireTrading(given: Given<Needs> & Pick<VenueParts, "fallback">): Promise<Wired<OrderParts>> {
  const { rpc, rent, watcher, feeMarket, blockhashes, solPrice, senderTransport, notices, clock, log } = given;
  const { prices, fallback, market, feed, coins, wallets, balances, settings, billing, disk } = given;
  const { orders, positionStore, halts, outbox, execution, sender, exitIndex } = given;
  const { db, namesakes, posts } = given;

  const tradedPosts = new TradedPosts({ db, posts, outbox, clock, log });
  await tradedPosts.load();

  const portfolio = new Portfolio({
    positionStore,
    wallets,
    balances: { of: (wallet) => execution.balancesOf(wallet), solChanged: balances.solChanged },
    halts,
    prices,
    market,
    coins,
    namesakes,
    solPrice,
    unreadCoins: await loadUnreadCoins(db),
    rpc,
    clock,
    log,
  });

  const platformFees = new PlatformFees(billing, watcher);
  const swapTemplates = new SwapTemplates(execution, rent, platformFees, senderTransport?.tipAccounts);
  const routing = { positionStore, outbox, execution, feeMarket, platformFees, swapTemplates };
  const venueRouter = new VenueRouter({ ...routing, prices });
  const router = fallback
    ? new JupiterRouter({ ...routing, ...fallback, preferred: venueRouter, rpc, rent, clock })
    : venueRouter;

  const limits = new BuyLimits({ positionStore, outbox, wallets, halts, billing, settings, disk, clock });
  const checks = new OrderChecks({
    execution,
    orders,
    outbox,
    positionStore,
    wallets,
    settings,
    prices,
    limits,
    rent,
    sender,
    clock,
  });
  const orderService = new OrderService({
    router,
    checks,
    execution,
    outbox,
    wallets,
    settings,
    prices,
    tradedPosts,
    namesakes,
    sender,
    buyStaleMs: given.buyStaleMs,
    hasArmedExits: (walletId, mint) => exitIndex.hasArmedLevel(walletId, mint),
    clock,
  });
  const venueTrials = new VenueTrials({
    orderService,
    outbox,
    swapTemplates,
    positionStore,
    execution,
    wallets,
    prices,
    rpc,
    notices,
    clock,
    log,
  });
  const trades = new TradeRequests(orderService, settings, (saved, buy) => given.strategies.planOfBuy(saved, buy));
  return {
    parts: { platformFees, limits, orderChecks: checks, orderService, portfolio, venueTrials, trades, tradedPosts },
    running: [
      platformFees,
      tradedPosts,
      // Before the portfolio, which announces the stored positions as it starts.
      new ArmedSales({ portfolio, swapTemplates, settings, clock, log }),
      portfolio,
      new PriceWatchdog({ feed, positionStore, portfolio, prices, watcher, clock, log }),
      venueTrials,
      { start: () => orderService.considered.listen(() => blockhashes.expectOrders()) },
    ],
  };
}
