import type { ReactNode } from "react";
import type { Consequence } from "../../../protocol/trading/consequence";
import { symbolOf, walletNameOf } from "../../services/trading/order-text";
import { levelName, share } from "../../state/trading/level-text";
import { plain } from "../../ui/display/format";
import { Alert } from "../../ui/feedback/Alert";
import { muted, tone } from "../../ui/styles/text.css";
import * as css from "./ConsequenceList.css";
import { type Answer, isStop } from "./use-consequences";

const subjectOf = (one: Consequence): string => `${symbolOf(one)} in ${walletNameOf(one)}`;
const holdingText = (percent: number, one: Consequence): string =>
  `${percent === 100 ? "All" : percent < 0.01 ? "Under 0.01%" : share(percent)} of ${subjectOf(one)}.`;

function Levels({ consequence }: { consequence: Consequence }): ReactNode {
  const { armed, warning, removed, guardedPercent, isPriceCurrent } = consequence;
  const levels = armed.map((level) => `${levelName(level)} sells ${share(level.sellPercent)}`);
  const others = removed.filter((level) => !isStop(level));
  const cautions = [
    !armed.some(isStop) && "It will have no stop.",
    warning && plain(warning),
    armed.length > 0 && guardedPercent < 100 && `They guard ${guardedPercent || "under 0.1"}% of the holding.`,
    armed.length > 0 &&
      !isPriceCurrent &&
      "The price is out of date, so a level may sell as soon as there is a new one.",
  ];
  return (
    <p>
      <span className={muted}>Armed for {subjectOf(consequence)}:</span> {levels.join(" · ") || "nothing"}.{" "}
      {others.length > 0 && `No longer armed: ${others.map(levelName).join(", ")}. `}
      <span className={tone.notice}>{cautions.filter(Boolean).join(" ")}</span>
    </p>
  );
}

function Warning({ title, lines }: { title: string; lines: (string | false | null)[] }): ReactNode {
  if (!lines.some(Boolean)) return null;
  return (
    <Alert look="warning" title={title}>
      {lines.map((line, at) => line && <p key={at}>{line}</p>)}
    </Alert>
  );
}

interface Props {
  consequences: readonly Consequence[];
  /** The change is a resting order, which acts only when it fills. */
  isLater?: boolean;
  /** False to show only the warnings. */
  listsLevels?: boolean;
}

/** The server's answer in words. No rule of the engine is repeated here. */
export function ConsequenceList({ consequences, isLater = false, listsLevels = true }: Props): ReactNode {
  const sales = (field: "sale" | "droppedSale"): (string | null)[] =>
    consequences.map((one) => one[field] && `${holdingText(one[field].percent, one)} ${plain(one[field].reason)}`);
  const stops = consequences.map((one) => {
    const lost = one.removed.filter(isStop);
    return lost.length > 0 && `${subjectOf(one)} loses ${lost.map(levelName).join(" and ")}.`;
  });
  const loosened = consequences.map(
    (one) =>
      one.loosened.length > 0 &&
      `${subjectOf(one)} has a tighter one now: ${one.loosened.map(levelName).join(" and ")}.`,
  );
  return (
    <div className={css.list} role="group" aria-label="Consequences">
      <Warning title={isLater ? "When it fills, an exit sells at once" : "This sells at once"} lines={sales("sale")} />
      <Warning title="This stops retrying a sale that has not gone through" lines={sales("droppedSale")} />
      <Warning title="This removes a stop" lines={stops} />
      <Warning title="This loosens a stop" lines={loosened} />
      {listsLevels && consequences.map((one) => <Levels key={one.walletId + one.mint} consequence={one} />)}
    </div>
  );
}

/** For a dialog, which also says while the answer is missing. */
export function ChangePreview({ consequences, failure, isLater }: Answer & Pick<Props, "isLater">): ReactNode {
  if (failure !== undefined)
    return (
      <Alert look="warning" title="What this would sell, or leave without a stop, is not known">
        {failure}
      </Alert>
    );
  if (consequences?.length) return <ConsequenceList consequences={consequences} isLater={isLater} />;
  return (
    <p className={css.status} role="status">
      {consequences ? "No open position is affected." : "Checking what this would do…"}
    </p>
  );
}
