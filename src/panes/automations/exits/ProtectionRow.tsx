import { useValue } from "@legendapp/state/react";
import { LoaderCircle, Shield, ShieldAlert, ShieldOff } from "lucide-react";
import type { ReactNode } from "react";
import type { LevelView, Protection } from "../../../../protocol/trading/automation";
import type { Position } from "../../../../protocol/trading/position";
import { LEVEL_NAMES } from "../../../../protocol/trading/levels";
import { walletNameOf } from "../../../services/trading/order-text";
import { shownStateOf } from "../../../state/trading/automation";
import { priceStatusOf } from "../../../state/trading/positions";
import { now$ } from "../../../ui/display/now";
import { Age } from "../../../ui/display/Age";
import { classes } from "../../../ui/styles/classes";
import { chip } from "../../../ui/controls/controls.css";
import { clockTime, counted, plain, signedPercent, toneOf } from "../../../ui/display/format";
import { grow } from "../../../ui/styles/layout.css";
import { clipped, muted, tone } from "../../../ui/styles/text.css";
import * as css from "../automations.css";
import { distanceText, sourceText } from "../labels";
import { guardedText, share, triggerText } from "../../../state/trading/level-text";

const STATES = {
  protected: { name: "Protected", look: "accent", Icon: Shield },
  unprotected: { name: "Unprotected", look: "notice", Icon: ShieldOff },
  waiting: { name: "Exits waiting", look: "alarm", Icon: ShieldAlert },
  unknown: { name: "Exits unknown", look: "alarm", Icon: ShieldAlert },
  selling: { name: "Selling", look: "accent", Icon: LoaderCircle },
  retrying: { name: "Retrying", look: "alarm", Icon: ShieldAlert },
  blocked: { name: "Blocked", look: "alarm", Icon: ShieldAlert },
} as const;
const PRICES = {
  live: "price",
  polled: "polled price",
  stale: "stale price",
  migrating: "migrating",
  unavailable: "no price",
  unread: "not read yet",
};

function withoutNext(levels: LevelView[]): string {
  if (levels.length === 0) return "No exits";
  if (levels.some(({ state }) => state === "due")) return "Exit due";
  return levels.some(({ state }) => state === "armed") ? "Its levels are blind" : "No level armed";
}

function Distance({ level }: { level: LevelView }): ReactNode {
  return useValue(() => distanceText(level, now$.get()));
}

function LevelLine({ level }: { level: LevelView }): ReactNode {
  const { id, state, sellPercent, firedAt, reason } = level;
  const outcome = state === "due" ? "Due" : `Fired${firedAt ? ` ${clockTime(firedAt)}` : ""}`;
  return (
    <p className={css.level}>
      <span>
        {LEVEL_NAMES[id]} {triggerText(level)}
      </span>{" "}
      <span className={muted}>sells {share(sellPercent)}</span>{" "}
      <span className={state === "due" ? tone.notice : muted}>
        {state === "armed" ? (
          <Distance level={level} />
        ) : (
          [outcome, reason && plain(reason)].filter(Boolean).join(" · ")
        )}
      </span>
    </p>
  );
}

interface Props {
  position: Position;
  protection: Protection;
  selected: boolean;
  actions: ReactNode;
}

export function ProtectionRow({ position, protection, selected, actions }: Props): ReactNode {
  const source = useValue(() =>
    [position.namesake && plain(position.namesake), walletNameOf(position), sourceText(protection)]
      .filter(Boolean)
      .join(" · "),
  );
  const { warning, changePercent, levels, failedTries } = protection;
  const { name, look, Icon } = STATES[useValue(() => shownStateOf(protection))];
  const next = levels.find((level) => level.id === protection.next && level.state === "armed");
  const waiting = protection.chosenLevels.find(({ id }) => id === "breakeven" && !levels.some((one) => one.id === id));
  const { pricedAt } = position;
  const priceStatus = useValue(() => priceStatusOf(position));
  return (
    <>
      <div className={css.line}>
        <span className={classes(css.symbol, clipped)}>{plain(position.symbol)}</span>
        <span className={chip({ look })}>
          <Icon size={11} /> {name}
          {name === "Protected" && guardedText(protection.guardedPercent)}
        </span>
        <span className={classes(grow, clipped)}>
          {next ? (
            <span className={css.nextExit}>
              {LEVEL_NAMES[next.id]} <span className={css.middling}>{triggerText(next)}</span> ·{" "}
              <Distance level={next} />
            </span>
          ) : (
            <span className={classes(muted, levels.length === 0 && css.middling)}>{withoutNext(levels)}</span>
          )}
        </span>
        <span title="What it would sell at now, against its entry price. Unlike P&L, it leaves out network fees and tips.">
          <span className={classes(css.note, css.middling)}>vs entry</span>{" "}
          <span className={tone[toneOf(changePercent)]}>{signedPercent(changePercent)}</span>
        </span>
      </div>
      <div className={classes(css.line, css.note)}>
        <span className={classes(grow, clipped)}>{source}</span>
        <span className={priceStatus === "live" ? undefined : tone.notice}>
          {PRICES[priceStatus]}
          {pricedAt && (
            <>
              {" "}
              <Age since={pricedAt} /> old
            </>
          )}
        </span>
        {selected && actions}
      </div>
      {warning && (
        <p className={css.warning}>
          {plain(warning)}
          {failedTries > 0 && ` (${counted(failedTries, "failed attempt")})`}
        </p>
      )}
      {levels.map((level, at) => (selected || level.state !== "armed") && <LevelLine key={at} level={level} />)}
      {selected && waiting && (
        <p className={css.level}>
          <span>{LEVEL_NAMES[waiting.id]}</span> <span className={muted}>sells {share(waiting.sellPercent)}</span>{" "}
          <span className={muted}>after the first take-profit</span>
        </p>
      )}
    </>
  );
}
