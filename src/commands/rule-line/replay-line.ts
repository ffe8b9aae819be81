import { fold } from "../../../protocol/text/fold";
import { parseRule, ruleWordsOf } from "../../../protocol/trading/line/rule";
import type { RuleDraft } from "../../../protocol/trading/rule";
import { startReplay } from "../../services/research";

/** Only posts are recorded. */
export const canReplay = (line: string): boolean => parseRule(line).rule?.trigger.on === "posts";

/** A line with no `max` buys once, which would tell little of its authors. So it is tried on every post. */
export function replayLine({ line, walletId }: RuleDraft): void {
  startReplay({ line, walletId, everyPost: !ruleWordsOf(line).some(({ text }) => fold(text) === "max") });
}
