import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { LEAST_TRADES_TO_JUDGE } from "../../../protocol/research/limits";
import type { Basis } from "../../../protocol/research/replay";
import { unrecordedText } from "../../../protocol/research/unrecorded-text";
import { chip } from "../../ui/controls/controls.css";
import { counted, plain } from "../../ui/display/format";
import { tone } from "../../ui/styles/text.css";
import { statusQuery } from "./queries";
import * as css from "./research.css";

const DAYS = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

function spanText({ recordings, from, to }: Basis): string {
  const count = counted(recordings, "recording");
  return from && to ? `${count}, ${DAYS.formatRange(new Date(from), new Date(to))}` : count;
}

/** What the figures on show rest on. */
export function Assumptions({ basis, ofScores }: { basis: Basis | undefined; ofScores: boolean }): ReactNode {
  const paused = useQuery(statusQuery).data?.paused;
  if (!basis && !paused) return null;
  return (
    <div className={css.assumptions}>
      {basis && (
        <>
          <p>
            {plain(basis.description)} {ofScores && `A score needs ${LEAST_TRADES_TO_JUDGE} trades.`}
          </p>
          <p>
            {basis.simulated && <span className={chip({ look: "accent" })}>Simulated</span>} Delay{" "}
            {(basis.delayMs / 1_000).toFixed(1)} s · {spanText(basis)}
          </p>
          {basis.unrecordedMs > 0 && <p className={tone.notice}>{unrecordedText(basis.unrecordedMs)}</p>}
          {basis.damaged > 0 && <p className={tone.notice}>{counted(basis.damaged, "damaged recording")} left out.</p>}
        </>
      )}
      {paused && <p className={tone.notice}>{paused}</p>}
    </div>
  );
}
