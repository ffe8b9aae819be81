import type { AutomationParts } from "../../server/automation/parts";
import { Strategies } from "../../server/automation/strategies";
import type { Given, Wired } from "./surroundings";

export const wireAutomation: (given: Given) => Wired<AutomationParts> = () => ({
  parts: { strategies: new Strategies() },
  running: [],
});
