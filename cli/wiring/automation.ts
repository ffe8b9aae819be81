import { Consequences } from "../../server/automation/consequences/consequences";
import { ExitIndex } from "../../server/automation/exits/exit-index";
import { Strategies } from "../../server/automation/exits/strategies";
import type { AutomationKind } from "../../server/automation/kind";
import { createKinds } from "../../server/automation/kinds";
import { AutomationOverview } from "../../server/automation/overview";
import type { AutomationParts } from "../../server/automation/parts";
import type { ChainParts } from "../../server/chain/parts";
import type { ExecutionParts } from "../../server/execution/parts";
import type { MarketParts } from "../../server/market/parts";
import type { OrderParts } from "../../server/orders/parts";
import { onceAfterRestore } from "../../server/store/restore-mark";
import type { Given, Wired } from "./infrastructure";

type Areas = "followedWallets" | keyof ChainParts | keyof MarketParts | keyof ExecutionParts | keyof OrderParts;
type Needs =
  Areas | "wallets" | "prices" | "sidePrices" | "nodeBudget" | "settings" | "posts" | "watching" | "apiKeys" | Early;
type Early = "exitIndex" | "strategies";

/** Wired before orders, which ask whether a holding has exits armed, and which a preset's buy is to have. */
export function wireExitIndex({ db, clock }: Given): Wired<Pick<AutomationParts, Early>> {
  return { parts: { exitIndex: new ExitIndex(), strategies: new Strategies(db, clock) }, running: [] };
}

export async function wireAutomation(given: Given<Needs | "unreadable">): Promise<Wired<Omit<AutomationParts, Early>>> {
  const { db, unreadable, halts, limits, strategies, wallets, settings, positionStore } = given;
  const { prices, tradedPosts, solPrice, clock } = given;
  await strategies.load(unreadable);

  // Each kind names its own parts, so that a new one needs no line here.
  const byName = createKinds(given);
  const kinds: AutomationKind[] = Object.values(byName);
  for (const kind of kinds) await kind.load();
  await onceAfterRestore(db, async () => {
    for (const kind of kinds) await kind.afterRestore();
  });
  const consequences = new Consequences({
    exits: byName.exits,
    strategies,
    wallets,
    settings,
    positionStore,
    prices,
    tradedPosts,
    solPrice,
    clock,
  });
  const automation = new AutomationOverview({ kinds, halts, limits });
  return { parts: { ...byName, automation, consequences }, running: [unreadable, automation, ...kinds] };
}
