import type { Rule } from "../../../protocol/trading/rule";
import { automation$ } from "./automation";

export const isOpenRule = ({ status }: Rule): boolean => status === "armed" || status === "paused";

/** Undefined until the server has sent them. */
export const countRules = (which: (rule: Rule) => boolean): number | undefined =>
  automation$.pick(({ rules }) => rules.filter(which).length);

export const ruleById = (id: string): Rule | undefined =>
  automation$.pick(({ rules }) => rules.find((rule) => rule.id === id));
