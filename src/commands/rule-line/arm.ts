import type { Rule, RuleRequest } from "../../../protocol/trading/rule";
import { walletNameOf } from "../../services/trading/order-text";
import { armRule } from "../../services/trading/rules";
import { plain } from "../../ui/display/format";
import { toast } from "../../ui/toasts/toast";

/** Tells what the server has, which after a repeat may be the rule of the first try. */
export async function armAndTell(request: RuleRequest): Promise<Rule> {
  const rule = await armRule(request);
  const wallet = walletNameOf(rule);
  const description = plain(rule.description);
  if (rule.walletId !== request.walletId) toast.warning(`That rule was already armed on ${wallet}`, { description });
  else if (rule.blind) toast.warning(`Rule armed on ${wallet}, but it is blind`, { description: rule.blind });
  else toast.success(`Rule armed on ${wallet}`, { description });
  return rule;
}
