import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useMemo } from "react";
import { LEAST_TRADES_TO_JUDGE } from "../../../protocol/research/limits";
import { liveOf } from "../../state/live";
import { chip } from "../../ui/controls/controls.css";
import { counted, plain, UNKNOWN } from "../../ui/display/format";
import { Empty } from "../../ui/feedback/Empty";
import type { Column } from "../../ui/lists/columns";
import { CursorTable } from "../../ui/lists/CursorTable";
import { classes } from "../../ui/styles/classes";
import { clipped, muted, strong } from "../../ui/styles/text.css";
import { tierChip } from "../feed/PostCard.css";
import { Loaded } from "../shared/Loaded";
import { resultColumns } from "../shared/results/figures";
import { handleOf, tierOfRow } from "./commands";
import { statusQuery } from "./queries";
import { fetchScores, fetchScoresIfDue, scores$, usualTrade$ } from "./scores";
import { useRows } from "./use-rows";
import { AUTHOR_SORTS, authorList, type AuthorRow, type AuthorSort, sort$, sortBy } from "./view";

const FIGURES: Record<Exclude<AuthorSort, "Author">, (row: AuthorRow) => number | null> = {
  Total: ({ score }) => score && Number(score.totalLamports),
  Median: ({ score }) => score && score.medianPercent,
  Won: ({ score }) => score && score.wins / score.count,
  Trades: ({ traded }) => traded,
  Posts: ({ posts }) => posts,
};

/** Authors with no score come last either way. */
function sorted(rows: AuthorRow[], by: AuthorSort, reversed: boolean): AuthorRow[] {
  const sign = reversed ? -1 : 1;
  if (by === "Author") return rows.toSorted((a, b) => sign * a.author.handle.localeCompare(b.author.handle));
  return rows.toSorted((a, b) => {
    const first = FIGURES[by](a);
    const second = FIGURES[by](b);
    const order =
      first === null || second === null ? Number(first === null) - Number(second === null) : sign * (second - first);
    return order || b.traded - a.traded;
  });
}

function Name({ row }: { row: AuthorRow }): ReactNode {
  const tier = useValue(() => tierOfRow(row));
  return (
    <>
      <span className={classes(strong, clipped)} title={plain(row.name)}>
        {handleOf(row)}
      </span>
      {tier && (
        <span className={classes(chip(), tierChip[tier])} title={`Tier ${tier}`}>
          T{tier}
        </span>
      )}
    </>
  );
}

const count = (
  title: string,
  width: number,
  help: string,
  of: (row: AuthorRow) => number,
  dropOrder?: number,
): Column<AuthorRow> => ({
  title,
  width,
  help,
  dropOrder,
  alignRight: true,
  cell: (row) => of(row).toLocaleString("en-US"),
});

const SCORE_LAYOUT: Record<string, Partial<Column<AuthorRow>>> = {
  Won: { width: 36 },
  Median: { width: 58, dropOrder: undefined },
  Total: { width: 66, dropOrder: 1 },
  Drawdown: { width: 58, dropOrder: 3 },
  Fees: { width: 50, dropOrder: 4 },
};

const COLUMNS: Column<AuthorRow>[] = [
  { title: "Author", width: 156, grows: true, cell: (row) => <Name row={row} /> },
  count("Posts", 40, "Recorded posts", ({ posts }) => posts, 2),
  count(
    "Trades",
    42,
    `Posts on which your usual buy filled. A score needs ${LEAST_TRADES_TO_JUDGE}`,
    ({ traded }) => traded,
  ),
  count(
    "Doubtful",
    48,
    "Trades that met a gap, or were still open when their recording ended",
    ({ doubtful }) => doubtful,
  ),
  ...resultColumns.slice(1).map((column) => ({
    ...column,
    ...SCORE_LAYOUT[column.title],
    grows: false,
    cell: ({ score }: AuthorRow) => (score ? column.cell(score) : <span className={muted}>{UNKNOWN}</span>),
  })),
];

function AuthorTable({ authors }: { authors: AuthorRow[] }): ReactNode {
  const { by, reversed } = useValue(() => sort$.get());
  useRows(
    authorList,
    useMemo(() => sorted(authors, by, reversed), [authors, by, reversed]),
  );
  const columns = useMemo(() => {
    const direction = (by === "Author") === reversed ? "descending" : "ascending";
    return COLUMNS.map((column): Column<AuthorRow> => {
      const sort = AUTHOR_SORTS.find((one) => one === column.title);
      return {
        ...column,
        // The order would make no sense without its column.
        dropOrder: sort === by ? undefined : column.dropOrder,
        sort: sort && { direction: sort === by ? direction : undefined, choose: () => sortBy(sort) },
      };
    });
  }, [by, reversed]);
  return <CursorTable list={authorList} label="Authors" columns={columns} />;
}

export function Authors(): ReactNode {
  const scores = useValue(() => scores$.get());
  const trade = useValue(() => usualTrade$.get());
  useEffect(fetchScoresIfDue, [trade]);
  const recordings = useQuery(statusQuery).data?.recordings;
  const loading = `Replaying your usual trade over ${recordings ? counted(recordings, "recorded post") : "the recorded posts"}...`;
  return (
    <Loaded live={liveOf(scores)} loading={loading} failure="Error loading the scores" retry={fetchScores}>
      {({ authors }) =>
        authors.length === 0 ? (
          <Empty title="No posts have been recorded yet">
            Each post of a watched account is recorded, with its coins' next hour. An author gets a score after{" "}
            {LEAST_TRADES_TO_JUDGE} trades.
          </Empty>
        ) : (
          <AuthorTable authors={authors} />
        )
      }
    </Loaded>
  );
}
