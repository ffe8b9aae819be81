import { Consequences } from "../../server/automation/consequences/consequences";
import { ExitIndex } from "../../server/automation/exits/exit-index";
import { Exits } from "../../server/automation/exits/exits";
import { Strategies } from "../../server/automation/exits/strategies";
import type { AutomationKind } from "../../server/automation/kind";
import { AutomationOverview } from "../../server/automation/overview";
import type { AutomationParts } from "../../server/automation/parts";
import { RestingOrders } from "../../server/automation/resting/resting-orders";
import type { RunnerParts } from "../../server/automation/runner";
import { UnreadableRows } from "../../server/automation/unreadable-rows";
import type { ChainParts } from "../../server/chain/parts";
import type { ExecutionParts } from "../../server/execution/parts";
import type { OrderParts } from "../../server/orders/parts";
import { onceAfterRestore } from "../../server/store/restore-mark";
import type { Given, Wired } from "./infrastructure";

type Areas = keyof ChainParts | keyof ExecutionParts | keyof OrderParts;
type Needs = Areas | "wallets" | "balances" | "prices" | "feed" | "settings" | Early;
type Early = "exitIndex" | "strategies";

/** Wired before orders, which ask whether a holding has exits armed, and which a preset's buy is to have. */
export function wireExitIndex({ db, clock }: Given<never>): Wired<Pick<AutomationParts, Early>> {
  return { parts: { exitIndex: new ExitIndex(), strategies: new Strategies(db, clock) }, running: [] };
}

export async function wireAutomation(given: Given<Needs>): Promise<Wired<Omit<AutomationParts, Early>>> {
  const { db, clock, log, notices, rpc, watcher, heartbeat, solPrice, prices, feed } = given;
  const { wallets, balances, settings, halts, limits, positionStore, exitIndex, strategies } = given;
  const { orders, outbox, execution, orderService } = given;
  const unreadable = new UnreadableRows({ notices, log });
  await strategies.load(unreadable);

  const runner: RunnerParts = { orderService, orders, outbox, prices, notices, clock, log };
  const common = { db, positionStore, wallets, halts, settings, unreadable };
  // To add a kind of automation, add it here.
  const byName = {
    exits: new Exits({ ...common, exitIndex, strategies, balances, execution, feed, rpc, watcher, heartbeat }, runner),
    resting: new RestingOrders({ ...common, strategies, solPrice }, runner),
  };

  const kinds: AutomationKind[] = Object.values(byName);
  for (const kind of kinds) await kind.load();
  await onceAfterRestore(db, async () => {
    for (const kind of kinds) await kind.afterRestore();
  });
  const consequences = new Consequences({ ...common, exits: byName.exits, strategies, prices, solPrice, clock });
  const automation = new AutomationOverview({ kinds, halts, limits });
  return { parts: { ...byName, automation, consequences }, running: [unreadable, automation, ...kinds] };
}
