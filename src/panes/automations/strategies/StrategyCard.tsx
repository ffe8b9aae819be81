import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { Strategy } from "../../../../protocol/trading/strategy";
import { LEVEL_NAMES, levelsOf } from "../../../../protocol/trading/levels";
import { nameOf, wallets$ } from "../../../state/account";
import { classes } from "../../../ui/styles/classes";
import { plain } from "../../../ui/display/format";
import { grow } from "../../../ui/styles/layout.css";
import { clipped, muted, strong } from "../../../ui/styles/text.css";
import * as css from "../automations.css";
import { share, triggerText } from "../../../state/trading/level-text";

export function StrategyCard({ strategy, actions }: { strategy: Strategy; actions: ReactNode }): ReactNode {
  const walletNames = useValue(() =>
    wallets$
      .get()
      ?.filter((wallet) => wallet.automation_strategy_id === strategy.id)
      .map(nameOf)
      .join(", "),
  );
  const levels = levelsOf(strategy);
  return (
    <>
      <div className={css.line}>
        <span className={classes(strong, clipped)}>{plain(strategy.name)}</span>
        <span className={classes(grow, clipped, muted)}>{walletNames === "" ? "On no wallet" : walletNames}</span>
        {actions}
      </div>
      <div className={css.blocks}>
        {levels.length === 0 && <span className={css.note}>No levels</span>}
        {levels.map((level) => (
          <span key={level.id} className={css.block}>
            <span className={muted}>{LEVEL_NAMES[level.id]}</span> {triggerText(level)}{" "}
            <span className={muted}>sell</span> {share(level.sellPercent)}
          </span>
        ))}
      </div>
    </>
  );
}
