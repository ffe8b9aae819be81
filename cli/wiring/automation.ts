import { Consequences } from "../../server/automation/consequences/consequences";
import { ExitIndex } from "../../server/automation/exits/exit-index";
import { Strategies } from "../../server/automation/exits/strategies";
import type { AutomationKind } from "../../server/automation/kind";
import { createKinds, type KindNeeds } from "../../server/automation/kinds";
import { AutomationOverview } from "../../server/automation/overview";
import type { AutomationParts } from "../../server/automation/parts";
import { onceAfterRestore } from "../../server/store/restore-mark";
import type { Given, Wired } from "./infrastructure";

type Needs =
  | "unreadable"
  | "halts"
  | "limits"
  | "strategies"
  | "wallets"
  | "settings"
  | "positionStore"
  | "prices"
  | "tradedPosts"
  | "solPrice";
type Early = "exitIndex" | "strategies";

/** Wired before orders, which ask whether a holding has exits armed, and which a preset's buy is to have. */
export function wireExitIndex({ db, clock }: Given): Wired<Pick<AutomationParts, Early>> {
  return { parts: { exitIndex: new ExitIndex(), strategies: new Strategies(db, clock) }, running: [] };
}

export async function wireAutomation(given: Given<Needs> & KindNeeds): Promise<Wired<Omit<AutomationParts, Early>>> {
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
