import { type ReactNode, useMemo } from "react";
import type { Replay } from "../../../protocol/research/replay";
import { symbolOf } from "../../services/trading/order-text";
import { dayAndTime } from "../../ui/display/day";
import { plain } from "../../ui/display/format";
import { Empty } from "../../ui/feedback/Empty";
import { CursorGrid, type RowProps } from "../../ui/lists/CursorGrid";
import { classes } from "../../ui/styles/classes";
import { pushRight, row } from "../../ui/styles/layout.css";
import { clipped, muted, strong } from "../../ui/styles/text.css";
import * as css from "./research.css";
import { useRows } from "./use-rows";
import { skippedList, type SkippedRow } from "./view";

function Row({ item: { mint, symbol, author, postedAt, reason } }: RowProps<SkippedRow>): ReactNode {
  return (
    <div className={css.skipped}>
      <div className={row}>
        {mint !== null && <span className={classes(strong, clipped)}>{symbolOf({ mint, symbol })}</span>}
        <span className={classes(muted, clipped)}>@{plain(author)}</span>
        <span className={classes(muted, pushRight)}>{dayAndTime(postedAt)}</span>
      </div>
      <p>{plain(reason)}</p>
    </div>
  );
}

export function Skipped({ replay: { skipped, skippedCount } }: { replay: Replay }): ReactNode {
  useRows(
    skippedList,
    useMemo(() => skipped.map((one, at) => ({ ...one, id: String(at) })), [skipped]),
  );
  if (skipped.length === 0) return <Empty title="Nothing was skipped" />;
  return (
    <>
      {skippedCount > skipped.length && (
        <p className={css.caveats}>
          The latest {skipped.length} of {skippedCount}.
        </p>
      )}
      <CursorGrid list={skippedList} label="Skipped posts" Row={Row} estimatedRowHeight={50} />
    </>
  );
}
