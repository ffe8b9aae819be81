import type { ReactNode } from "react";
import type { ExitLevels, Level } from "../../../../protocol/trading/strategy";
import { isPriceStop, isTakeProfit, ladderOf, levelsOf } from "../../../../protocol/trading/levels";
import { muted, strong, tone } from "../../../ui/styles/text.css";
import * as css from "../forms.css";
import { share, triggerText } from "../../../state/trading/level-text";

function whenText(level: Level): string {
  if (level.id === "creator") return "If the creator sells";
  if (level.id === "post_deleted") return "If the post that it was bought on is deleted";
  if (level.id === "time") return `After ${triggerText(level)}`;
  if (level.id === "breakeven") return "Back at entry after a take-profit";
  if (level.id === "sl_cap") return `At a market cap of ${triggerText(level)}`;
  if (level.id === "sl_gain")
    return level.trigger === 0 ? "Back at entry" : `Back at ${triggerText(level)} above entry`;
  return `At ${triggerText(level)} from ${level.id === "sl" ? "entry" : "the peak"}`;
}

export function LadderPreview({ levels, entryCapUsd }: { levels: ExitLevels; entryCapUsd?: number | null }): ReactNode {
  const ladder = ladderOf(levels, entryCapUsd);
  const others = levelsOf(levels).filter(({ id }) => !isTakeProfit(id));
  const left = ladder.at(-1)?.leaves ?? 100;
  return (
    <div className={css.preview} role="group" aria-label="What it sells">
      <p className={strong}>What it sells</p>
      {ladder.length > 0 && (
        <>
          <div className={css.track} aria-hidden>
            {ladder.map(({ id, sells }) => sells > 0 && <span key={id} className={css.sold} style={{ flex: sells }} />)}
            {left > 0 && <span className={css.kept} style={{ flex: left }} />}
          </div>
          <div>
            {ladder.map((rung) => (
              <p key={rung.id} className={css.rung}>
                <span className={css.left}>{triggerText(rung)}</span>{" "}
                <span>{rung.sells > 0 ? `sells ${share(rung.sells)}` : "never reached"}</span>{" "}
                <span className={muted}>{share(rung.leaves)} left</span>
              </p>
            ))}
          </div>
          <p className={muted}>Shares of the original holding, as the price climbs.</p>
        </>
      )}
      {others.map((level) => (
        <p key={level.id}>
          {whenText(level)}, sells{" "}
          {level.sellPercent === 100 ? "everything" : `${share(level.sellPercent)} of what is left`}.
        </p>
      ))}
      {ladder.length + others.length === 0 && (
        <p className={muted}>Nothing yet. Each level fires once, and sells its share of the balance at that moment.</p>
      )}
      {ladder.length === 0 && others.some(({ id }) => id === "breakeven") && (
        <p className={tone.notice}>With no take-profit, the stop never moves to entry.</p>
      )}
      {!others.some(({ id }) => isPriceStop(id) && id !== "breakeven") && (
        <p className={tone.notice}>With no stop, a position stays unprotected.</p>
      )}
    </div>
  );
}
