import type { Strategies } from "./strategies";

export interface AutomationParts {
  strategies: Strategies;
}
