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

export async function wireAutomation(given: Given<Needs>): Promise<Wired<AutomationParts>> {
  const strategies = new Strategies(given.db, given.clock);
  const [exitStore, resting] = [new ExitStore({ ...given, strategies }), new RestingStore(given)];
  for (const stored of [strategies, exitStore, resting]) await stored.load();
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
