import type { Consequences } from "./consequences/consequences";
import type { ExitIndex } from "./exits/exit-index";
import type { Exits } from "./exits/exits";
import type { Strategies } from "./exits/strategies";
import type { AutomationOverview } from "./overview";
import type { RestingOrders } from "./resting/resting-orders";

export interface AutomationParts {
  strategies: Strategies;
  exitIndex: ExitIndex;
  exits: Exits;
  resting: RestingOrders;
  consequences: Consequences;
  automation: AutomationOverview;
}
