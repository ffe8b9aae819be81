import type { Automation } from "./automation";
import type { Guards } from "./guards";
import type { RestingBook } from "./resting-book";
import type { Strategies } from "./strategies";

export interface AutomationParts {
  strategies: Strategies;
  guards: Guards;
  resting: RestingBook;
  automation: Automation;
}
