import type { Automation } from "./automation";
import type { Guards } from "./exits/exit-store";
import type { Strategies } from "./exits/strategies";
import type { RestingBook } from "./resting/resting-store";

export interface AutomationParts {
  strategies: Strategies;
  guards: Guards;
  resting: RestingBook;
  automation: Automation;
}
