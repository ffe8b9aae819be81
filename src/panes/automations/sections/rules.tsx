import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { Rule } from "../../../../protocol/trading/rule";
import { CommandKeys } from "../../../commands/controls/CommandKeys";
import { shortLine } from "../../../commands/order-line/saved-lines";
import { withoutWallet } from "../../../commands/rule-line/draft";
import { ruleExamples } from "../../../commands/rule-line/examples";
import { canReplay, replayLine } from "../../../commands/rule-line/replay-line";
import { walletById } from "../../../state/account";
import { countRules, isOpenRule } from "../../../state/trading/rules";
import { counted, plain } from "../../../ui/display/format";
import { classes } from "../../../ui/styles/classes";
import { clipped, mono, muted } from "../../../ui/styles/text.css";
import { value } from "../../../ui/value";
import { dialogs } from "../commands";
import type { Row } from "../list";
import { editRule, endAndTell, pauseOrResume } from "../rules/rule-actions";
import { RuleRow } from "../rules/RuleRow";
import { action, automationRows, LATEST, type Section } from "./section";

const showsOlder$ = value(false);

const isAtWork = (rule: Rule): boolean => isOpenRule(rule) || rule.mirroring.length > 0;

function rowOf(rule: Rule): Row {
  const isOpen = isOpenRule(rule);
  const open = (): void => dialogs.open(({ MatchesDialog }) => <MatchesDialog rule={rule} />);
  const edit = (): void => editRule(rule);
  const pause = isOpen ? (): void => pauseOrResume(rule) : undefined;
  const remove = isAtWork(rule) ? (): void => endAndTell(rule) : undefined;
  // Wallets may have been renumbered or deleted since it was armed.
  const replayIt = (): void => replayLine({ line: withoutWallet(rule.line), walletId: walletById(rule.walletId)?.id });
  const replay = canReplay(rule.line) ? replayIt : undefined;
  const actions = [
    action("Matches", open),
    replay && action("Replay", replay),
    pause && action(rule.status === "armed" ? "Pause" : "Resume", pause),
    action(isOpen ? "Edit" : "Arm again", edit),
    remove && action("End", remove),
  ];
  return {
    id: rule.id,
    name: plain(shortLine(rule.line)),
    data: rule,
    open,
    edit,
    pause,
    replay,
    remove,
    draw: (selected) => <RuleRow rule={rule} actions={selected && actions} />,
  };
}

function olderRow(count: number): Row {
  const name = `${showsOlder$.get() ? "Hide" : "Show"} ${counted(count, "older rule")}`;
  const open = (): void => showsOlder$.set(!showsOlder$.peek());
  // No rule's id holds a colon.
  return { id: ":older", name, data: name, open, draw: () => <div>{action(name, open)}</div> };
}

function rowsOf(rules: Rule[]): Row[] {
  const ended = rules.filter((rule) => !isAtWork(rule));
  const older = ended.slice(LATEST);
  return [
    ...[...rules.filter(isAtWork), ...ended.slice(0, LATEST)].map(rowOf),
    ...(older.length > 0 ? [olderRow(older.length)] : []),
    ...(showsOlder$.get() ? older.map(rowOf) : []),
  ];
}

function useNotice(): ReactNode {
  if (useValue(() => countRules(() => true)) !== 0) return null;
  return (
    <>
      <p className={muted}>
        No rules yet. A rule is an order line that waits, with the tab closed too. Write one in the palette{" "}
        <CommandKeys id="automations.writeRule" />, or start from a post <CommandKeys id="feed.writeRule" />.
      </p>
      {ruleExamples().map(([line, meaning]) => (
        <code key={line} className={classes(mono, clipped)} title={meaning}>
          {line}
        </code>
      ))}
    </>
  );
}

export const ruleSection: Section = {
  id: "rule",
  title: "Rules",
  rows: () => automationRows(({ rules }) => rowsOf(rules)),
  useNotice,
};
