import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { SourceStatus, SpendingReport } from "../../../protocol/posts/sources";
import { isLive } from "../../state/connection";
import { delayText, sources$ } from "../../state/sources";
import { Age } from "../../ui/display/Age";
import { classes } from "../../ui/styles/classes";
import { clockTime, usd } from "../../ui/display/format";
import { pushRight, row } from "../../ui/styles/layout.css";
import { Spinner } from "../../ui/feedback/Spinner";
import { clipped, muted, strong, tone } from "../../ui/styles/text.css";
import { LoadFailureBar } from "../shared/LoadFailureBar";
import { Bar, StateChip, useIsPractice } from "./parts";
import { sourcesQuery } from "./requests";
import * as css from "./sources.css";
import { many, SOURCE_LABELS } from "./labels";

function Source({ source }: { source: SourceStatus }): ReactNode {
  const { title, state, reason, since, retryAt, delayMs, lastPostAt, posts } = source;
  const failing = state === "down" || state === "capped";
  return (
    <li className={css.source}>
      <div className={row}>
        <span className={classes(clipped, state === "off" ? muted : strong)}>{title}</span>
        <span className={classes(pushRight, css.figures)}>
          {state === "connected" && delayMs !== null && (
            <>
              delay <span className={css.figure}>{delayText(delayMs)}</span>
            </>
          )}
          {failing && (
            <>
              for <Age since={since} />
            </>
          )}
        </span>
        <StateChip label={SOURCE_LABELS[state]} />
      </div>
      <p className={css.note}>
        <span className={tone[failing ? "notice" : "plain"]}>{reason}</span>
        {retryAt !== null && ` Next try at ${clockTime(retryAt)}.`}
        {state === "connected" && lastPostAt === null && " No post yet."}
        {lastPostAt !== null && (
          <>
            {" "}
            {many(posts, "post")}, the last <Age since={lastPostAt} /> ago.
          </>
        )}
      </p>
    </li>
  );
}

function Spending({ spending: { spentUsd, capUsd, resetsAt } }: { spending: SpendingReport }): ReactNode {
  const text = `${usd(spentUsd)} of ${usd(capUsd)}`;
  return (
    <div className={css.block}>
      <div className={row}>
        <span className={strong}>X feed spending today</span>
        <span className={classes(pushRight, css.figures)}>
          <span className={css.figure}>{usd(spentUsd)}</span> of {usd(capUsd)}
        </span>
      </div>
      <Bar role="meter" label="X feed spending today" value={spentUsd} most={capUsd} text={text} />
      <p className={css.note}>
        {useIsPractice() ? "Simulated." : "At list prices."} The count starts again at {clockTime(resetsAt)}.
      </p>
    </div>
  );
}

export function SourceStates({ alone }: { alone: boolean }): ReactNode {
  const { data, error } = useQuery(sourcesQuery);
  const sources = useValue(() => sources$.get()) ?? data?.sources;
  const live = useValue(isLive);
  if (!sources && error) return <LoadFailureBar title="Error loading sources" cause={error.message} />;
  if (!sources) return <Spinner>Loading sources...</Spinner>;
  return (
    <div className={alone ? css.statesAlone : css.states} role="group" aria-label="Source states" tabIndex={0}>
      {!live && <p className={classes(css.block, tone.notice)}>The server is out of reach. This may be old.</p>}
      <ul className={css.plainList}>
        {sources.map((source) => (
          <Source key={source.name} source={source} />
        ))}
      </ul>
      {data?.spending && <Spending spending={data.spending} />}
    </div>
  );
}
