import type { ReactNode } from "react";
import type { Crawl } from "../../../protocol/posts/followers";
import { classes } from "../../ui/styles/classes";
import { clockTime } from "../../ui/display/format";
import { pushRight, row, stack } from "../../ui/styles/layout.css";
import { tone } from "../../ui/styles/text.css";
import { Bar } from "./parts";
import * as css from "./sources.css";
import { dollars, whole } from "./labels";

const STATES = { running: "Reading", paused: "Paused at", stopped: "Stopped at", finished: "Finished:" };

export function CrawlProgress({ crawl }: { crawl: Crawl }): ReactNode {
  const { step, state, reason, waitUntil, entriesRead, entriesQuoted, spentCents, limitCents } = crawl;
  const progress = `${whole(entriesRead)} of ${whole(entriesQuoted)} ${step === "lists" ? "entries" : "profiles"}`;
  return (
    <div className={stack}>
      <Bar role="progressbar" label="Crawl" value={entriesRead} most={entriesQuoted} text={progress} />
      <div className={classes(row, css.figures)}>
        {STATES[state]} {progress}
        <span className={pushRight}>
          <span className={css.figure}>{dollars(spentCents)}</span> of {dollars(limitCents)}
        </span>
      </div>
      {(reason ?? waitUntil) !== null && (
        <p className={tone.notice} role="status">
          {reason} {waitUntil !== null && `It goes on at ${clockTime(waitUntil)}.`}
        </p>
      )}
    </div>
  );
}
