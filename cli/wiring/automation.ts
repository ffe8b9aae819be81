import { Announcer } from "../../server/automation/announcer";
import { Automation } from "../../server/automation/automation";
import { CreatorWatch } from "../../server/automation/exits/creator-watch";
import { ExitEngine } from "../../server/automation/exits/exit-engine";
import { ExitStore } from "../../server/automation/exits/exit-store";
import { OwnSales } from "../../server/automation/exits/own-sales";
import { Strategies } from "../../server/automation/exits/strategies";
import type { AutomationParts } from "../../server/automation/parts";
import { RestingEngine } from "../../server/automation/resting/resting-engine";
import { RestingStore } from "../../server/automation/resting/resting-store";
import type { ChainParts } from "../../server/chain/parts";
import type { TradingParts } from "../../server/orders/parts";
import type { Given, Wired } from "./infrastructure";

type Needs = keyof ChainParts | keyof TradingParts | "wallets" | "balances" | "prices" | "feed" | "settings";

/** Wired before orders, which ask it whether a holding has exits armed. */
export async function wireExitStore(
  given: Given<"positionStore" | "orders" | "outbox" | "wallets">,
): Promise<Wired<Pick<AutomationParts, "strategies" | "exitStore">>> {
  const strategies = new Strategies(given.db, given.clock);
  const exitStore = new ExitStore({ ...given, strategies });
  for (const stored of [strategies, exitStore]) await stored.load();
  return { parts: { strategies, exitStore }, running: [] };
}

export async function wireAutomation(
  given: Given<Needs | "strategies" | "exitStore">,
): Promise<Wired<AutomationParts>> {
  const { strategies, exitStore } = given;
  const resting = new RestingStore(given);
  await resting.load();
  const parts = { ...given, exitStore, resting, exits: new ExitEngine({ ...given, exitStore }) };
  const automation = new Automation(parts);
  return {
    parts: { strategies, exitStore, resting, automation },
    running: [
      exitStore,
      new Announcer(parts),
      automation,
      new CreatorWatch(parts),
      new OwnSales(parts),
      parts.exits,
      new RestingEngine(parts),
    ],
  };
}
