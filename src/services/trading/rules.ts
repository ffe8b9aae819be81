import type { Rule, RuleDraft, RulePreview, RuleRequest } from "../../../protocol/trading/rule";
import { api } from "../api";

const RULES = "/automations/rules";

export const pathOfRule = (id: string): string => `${RULES}/${encodeURIComponent(id)}`;

export function previewRule(body: RuleDraft): Promise<RulePreview> {
  return api(`${RULES}/preview`, {
    method: "POST",
    body,
    onlyReads: true,
    failure: "The rule could not be previewed.",
  });
}

export function armRule(body: RuleRequest): Promise<Rule> {
  const failure = "The server did not answer. See whether Automations lists the rule.";
  return api(RULES, { method: "POST", body, failure });
}

export function endRule(id: string): Promise<Rule> {
  return api(pathOfRule(id), { method: "DELETE", failure: "The server did not answer, so the rule may still buy." });
}
