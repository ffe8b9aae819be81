import type { Automation } from "./automation";
import type { ExitStore } from "./exits/exit-store";
import type { Strategies } from "./exits/strategies";
import type { RestingStore } from "./resting/resting-store";

export interface AutomationParts {
  strategies: Strategies;
  exitStore: ExitStore;
  resting: RestingStore;
  automation: Automation;
}
