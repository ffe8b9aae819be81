import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { ReplayTrade } from "../../../protocol/research/replay";
import type { PathPoint } from "../../../protocol/trading/journal";
import { symbolOf } from "../../services/trading/order-text";
import { liveOf } from "../../state/live";
import { Button } from "../../ui/controls/Button";
import { OutLink } from "../../ui/controls/OutLink";
import { Dialog } from "../../ui/dialogs/Dialog";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { dayAndTime } from "../../ui/display/day";
import { plain } from "../../ui/display/format";
import { Alert } from "../../ui/feedback/Alert";
import { clipped, inlineLink, muted, strong } from "../../ui/styles/text.css";
import { heldMsOf } from "../journal/labels";
import { TradeFigures } from "../journal/TradeFigures";
import { postText } from "../positions/Positions.css";
import { Loaded } from "../shared/Loaded";
import * as css from "../shared/results/results.css";
import { TripPlot } from "../shared/results/TripPlot";
import { doubtsOf } from "./doubts";
import { chartQuery } from "./queries";
import type { SkippedRow } from "./view";

const LEAST_SHOWN_AFTER_MS = 120_000;

/** A recording runs for an hour, in which the fills of a short trade would fall on one spot. */
function untilSoonAfter(trade: ReplayTrade, paths: PathPoint[][]): PathPoint[][] {
  const end = Date.parse(trade.closedAt) + Math.max(LEAST_SHOWN_AFTER_MS, heldMsOf(trade) / 2);
  return paths.flatMap((path): PathPoint[][] => {
    const shown = path.filter(([at]) => at < end);
    const last = shown.at(-1)?.[3];
    if (last === undefined) return [];
    return [shown.length < path.length ? [...shown, [end, last, last, last]] : shown];
  });
}

function PostDialog({
  title,
  post,
  children,
}: {
  title: string;
  post: ReplayTrade | SkippedRow;
  children: ReactNode;
}): ReactNode {
  const close = (
    <Button autoFocus onClick={closeOverlay}>
      Close
    </Button>
  );
  return (
    <Dialog title={title} width={720} onClose={closeOverlay} footer={close}>
      {children}
      <div className={css.post}>
        <p className={clipped}>
          <bdi className={strong}>@{plain(post.author)}</bdi> <span className={muted}>{dayAndTime(post.postedAt)}</span>
        </p>
        {post.text === null ? (
          <p className={muted}>It has been deleted.</p>
        ) : (
          <p className={postText} dir="auto">
            {post.text}
          </p>
        )}
        <OutLink href={post.url} className={inlineLink}>
          Open the post on its site
        </OutLink>
      </div>
    </Dialog>
  );
}

export function TradeDialog({ trade }: { trade: ReplayTrade }): ReactNode {
  const chart = useQuery(chartQuery(trade));
  const postDelayMs = Date.parse(trade.openedAt) - Date.parse(trade.postedAt);
  return (
    <PostDialog title={`Replayed trade: ${symbolOf(trade)}`} post={trade}>
      <TradeFigures trade={{ ...trade, postDelayMs }} />
      {doubtsOf(trade).map(({ mark, meaning }) => (
        <Alert key={mark} look="warning">
          {meaning}
        </Alert>
      ))}
      <Loaded live={liveOf(chart)} failure="Error loading the chart" retry={chart.refetch}>
        {({ paths }) => <TripPlot paths={untilSoonAfter(trade, paths)} fills={trade.fills} />}
      </Loaded>
    </PostDialog>
  );
}

export function SkippedDialog({ skipped }: { skipped: SkippedRow }): ReactNode {
  return (
    <PostDialog title="Skipped post" post={skipped}>
      <p>{plain(skipped.reason)}</p>
    </PostDialog>
  );
}
