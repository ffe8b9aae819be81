import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { solText } from "../../../../protocol/solana/money";
import type { Rule } from "../../../../protocol/trading/rule";
import { shortLine } from "../../../commands/order-line/saved-lines";
import { walletNameOf } from "../../../services/trading/order-text";
import { positions$ } from "../../../state/trading/positions";
import { isOpenRule } from "../../../state/trading/rules";
import { age, plain, UNKNOWN } from "../../../ui/display/format";
import { now$ } from "../../../ui/display/now";
import { classes } from "../../../ui/styles/classes";
import { pushRight } from "../../../ui/styles/layout.css";
import { summaryQuery } from "../../journal/queries";
import { PaperMark } from "../../shared/PaperMark";
import { Gain } from "../../shared/results/figures";
import * as css from "../automations.css";
import { Status } from "../OrderRows";
import { resultOf } from "./rule-result";

function Result({ rule: { id, paper } }: { rule: Rule }): ReactNode {
  const groups = useQuery(summaryQuery({ by: "rule", paper })).data?.groups;
  const result = useValue(() => {
    const live = positions$.get();
    return resultOf(id, groups, live.status === "fresh" ? live.data : undefined);
  });
  return (
    <span className={pushRight} title="Its closed trips and its open positions, after every fee">
      <span className={css.note}>Result{result && result.open > 0 && `, ${result.open} open`} </span>
      {result ? <Gain lamports={result.lamports} /> : UNKNOWN} SOL
    </span>
  );
}

function factsOf(rule: Rule): string {
  const { mints, max, buying, skipped, spentLamports, expiresAt } = rule;
  return [
    `${mints.length} of ${max} bought`,
    buying > 0 && `${buying} on the way`,
    rule.mirroring.length > 0 && `${rule.mirroring.length} mirrored`,
    skipped > 0 && `${skipped} skipped`,
    `spent ${solText(BigInt(spentLamports))}`,
    isOpenRule(rule) && `${age(Date.parse(expiresAt) - now$.get())} left`,
    walletNameOf(rule),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function RuleRow({ rule, actions }: { rule: Rule; actions: ReactNode }): ReactNode {
  const { line, description, status, blind, note, mints } = rule;
  const facts = useValue(() => factsOf(rule));
  return (
    <>
      <div className={css.wrappingLine}>
        <bdi className={css.ruleLine} title={plain(description)}>
          {plain(shortLine(line))}
        </bdi>
        <PaperMark of={rule} />
        {rule.mirroring.length > 0 && <Status status="mirroring" open />}
        <Status status={blind ? "blind" : status} open={status === "armed" && !blind} />
      </div>
      <div className={css.wrappingLine}>
        <span className={classes(css.note, css.wraps)}>{facts}</span>
        {mints.length > 0 && <Result rule={rule} />}
      </div>
      {blind && <p className={css.warning}>{blind}</p>}
      {note && <p className={css.note}>{plain(note)}</p>}
      {actions && <div className={css.wrappingLine}>{actions}</div>}
    </>
  );
}
