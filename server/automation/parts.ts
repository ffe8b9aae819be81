import type { Consequences } from "./consequences/consequences";
import type { ExitIndex } from "./exits/exit-index";
import type { Strategies } from "./exits/strategies";
import type { Kinds } from "./kinds";
import type { AutomationOverview } from "./overview";

export interface AutomationParts extends Kinds {
  strategies: Strategies;
  exitIndex: ExitIndex;
  consequences: Consequences;
  automation: AutomationOverview;
}
