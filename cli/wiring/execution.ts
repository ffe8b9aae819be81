import { Halts } from "../../server/accounts/halts";
import { Sender } from "../../server/chain/senders/sender";
import { Broadcaster } from "../../server/execution/chain/broadcaster";
import { ChainExecution } from "../../server/execution/chain/chain-execution";
import { Confirmer } from "../../server/execution/chain/confirmer";
import { Reconciler } from "../../server/execution/chain/reconciler";
import { RentRecovery } from "../../server/execution/chain/rent-recovery";
import { OrderStore } from "../../server/execution/order-store";
import { Outbox } from "../../server/execution/outbox";
import type { ExecutionParts } from "../../server/execution/parts";
import { fillMarketCap } from "../../server/positions/fill-market-cap";
import { PositionStore } from "../../server/positions/position-store";
import { readSettings } from "../settings/settings";
import type { Given, Wired } from "./infrastructure";
import { staleBuySchema } from "./landing-settings";
import { byKindOfWallet } from "../../server/execution/execution";
import { LandingDelay } from "../../server/execution/paper/landing-delay";
import { PaperExecution } from "../../server/execution/paper/paper-execution";
import type { VenueParts } from "./venues";

type Chain = "rpc" | "jito" | "blockhashes" | "rent" | "watcher" | "commitment" | "solPrice";
type Needs = Chain | "vault" | "wallets" | "balances" | "prices";

export async function wireExecution(
  given: Given<Needs> & Pick<VenueParts, "fallback">,
): Promise<Wired<ExecutionParts>> {
  const { db, env, senderTransport, requestsSent, serviceHealth, notices, clock, log } = given;
  const { rpc, jito, blockhashes, rent, watcher, subscriptions, commitment } = given;
  const { vault, wallets, balances, prices, fallback } = given;
  const orders = new OrderStore(db);
  const positionStore = new PositionStore(db, clock);
  const halts = new Halts(db, clock);
  const outbox = new Outbox({
    store: orders,
    positionStore,
    marketCapAt: (mint, fill) => fillMarketCap(fill, prices.peek(mint)?.mint.supply, given.solPrice.usd),
    clock,
  });
  const landingDelay = new LandingDelay(db, outbox);
  await Promise.all([positionStore.load(), halts.load(), outbox.load(), landingDelay.load()]);

  const sender =
    senderTransport && serviceHealth.sender && new Sender(senderTransport, serviceHealth.sender, clock, log);
  const buyStaleMs = readSettings(staleBuySchema, env).BUY_STALE_SECONDS * 1_000;
  const broadcaster = new Broadcaster({
    outbox,
    rpc,
    jito,
    sender,
    blockhashes,
    halts,
    buyStaleMs,
    serviceHealth,
    notices,
    clock,
    log,
  });
  const chainExecution = new ChainExecution({ outbox, vault, balances, blockhashes, broadcaster, clock, requestsSent });
  const paperExecution = new PaperExecution({
    outbox,
    orders,
    positionStore,
    prices,
    rent,
    landingDelay,
    requote: fallback && (async (request) => (await fallback.jupiter.build(request, "paperFill")).outAmount),
    clock,
    log,
  });
  const execution = byKindOfWallet(chainExecution, paperExecution);
  const accounting = { outbox, positionStore, wallets, balances, clock, log };
  return {
    parts: { orders, positionStore, halts, outbox, execution, chainExecution, landingDelay, sender, buyStaleMs },
    running: [
      ...(sender ? [sender] : []),
      landingDelay,
      paperExecution,
      new Reconciler(accounting),
      new Confirmer({ ...accounting, broadcaster, rpc, subscriptions, commitment, blockhashes, watcher, prices }),
      new RentRecovery({ ...accounting, chainExecution, store: orders, rpc, blockhashes, rent }),
    ],
  };
}
