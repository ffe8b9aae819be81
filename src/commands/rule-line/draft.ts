import { parseRule, type RuleLine } from "../../../protocol/trading/line/rule";
import type { Rule, RuleDraft } from "../../../protocol/trading/rule";
import { activeWallet, walletById } from "../../state/account";
import { isOpenRule } from "../../state/trading/rules";

/** For a rule whose wallet is given apart from its line, so that the line does not name another. */
export function withoutWallet(line: string): string {
  const word = parseRule(line).rule?.buy.wallets?.word;
  return word ? `${line.slice(0, word.start)}${line.slice(word.end).trimStart()}`.trimEnd() : line;
}

/** The line's own wallet comes first, then that of the rule being edited, then the one on screen. */
export function draftOf(text: string, { buy }: RuleLine, edited: Rule | undefined): RuleDraft {
  return {
    line: text.trimEnd(),
    walletId: buy.wallets ? undefined : (walletById(edited?.walletId ?? null) ?? activeWallet())?.id,
    replaces: edited && isOpenRule(edited) ? edited.id : undefined,
  };
}
