import { useValue } from "@legendapp/state/react";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useLayoutEffect, useMemo } from "react";
import type { JournalSummary } from "../../../protocol/trading/journal";
import { type Grouping, GROUPINGS } from "../../../protocol/trading/journal-terms";
import { CommandButton } from "../../commands/controls/CommandButton";
import { runCommand } from "../../commands/registry";
import { liveOf } from "../../state/live";
import { signedSol } from "../../state/trading/amount-text";
import { RowButton } from "../../ui/controls/Button";
import { PaneBar } from "../../ui/controls/PaneBar";
import { tab, tabs, toolbar } from "../../ui/controls/toolbar.css";
import { Empty } from "../../ui/feedback/Empty";
import { focusedPane$, restoreFocus } from "../../ui/focus";
import { CursorTable } from "../../ui/lists/CursorTable";
import { pushRight } from "../../ui/styles/layout.css";
import { clipped } from "../../ui/styles/text.css";
import { Loaded } from "../shared/Loaded";
import { footnote } from "../shared/results/results.css";
import { ResultsView } from "../shared/results/ResultsView";
import { groupColumns, TRIP_COLUMNS } from "./columns";
import { journalCommands as commands } from "./commands";
import { groupNameOf } from "./labels";
import { type Asked, summaryQuery, tripsQuery } from "./queries";
import { type Group, groupList, scope$, showsPaper, tripList } from "./view";

/** The next page is fetched when the cursor comes this near the end. */
const ROWS_AHEAD = 10;
/** A rule's line can be longer than the pane is wide. */
const SHRINKS = { flexShrink: 1, minWidth: 0 };

/** The list that had the focus may have just gone. */
function useFocusOnArrival(): void {
  useEffect(() => {
    if (focusedPane$.peek() === "journal" && document.activeElement === document.body) restoreFocus();
  }, []);
}

function TripTable(): ReactNode {
  useFocusOnArrival();
  return <CursorTable list={tripList} label="Round trips" columns={TRIP_COLUMNS} />;
}

function Trips({ asked }: { asked: Asked }): ReactNode {
  const { data, error, hasNextPage, isFetching, fetchNextPage, refetch } = useInfiniteQuery(tripsQuery(asked));
  useLayoutEffect(() => {
    tripList.release();
    tripList.replace(data?.pages.flat() ?? []);
  }, [data]);
  // When the pane moves, a later effect would empty the list that its new copy has just filled.
  useLayoutEffect(() => () => tripList.clear(), []);
  const nearEnd = useValue(() =>
    tripList.ids$
      .get()
      .slice(-ROWS_AHEAD)
      .includes(tripList.cursor$.get() ?? ""),
  );
  useEffect(() => {
    if (nearEnd && hasNextPage && !isFetching && !error) void fetchNextPage();
  }, [nearEnd, hasNextPage, isFetching, error, fetchNextPage]);

  return (
    <Loaded live={liveOf({ data, error })} failure="Error loading round trips" retry={refetch}>
      {() => (
        <>
          <TripTable />
          {hasNextPage && (
            <RowButton look="quiet" disabled={isFetching} onClick={() => void fetchNextPage()}>
              Load older trips
            </RowButton>
          )}
        </>
      )}
    </Loaded>
  );
}

function Groups({ by, groups }: { by: Grouping; groups: Group[] }): ReactNode {
  useLayoutEffect(() => {
    groupList.release();
    groupList.replace(groups);
  }, [groups]);
  useFocusOnArrival();
  const columns = useMemo(() => groupColumns(by), [by]);
  return <CursorTable list={groupList} label={`Round trips by ${by}`} columns={columns} />;
}

/** How the trips add up to what the Orders pane shows. */
function totalsText({ totals }: JournalSummary, paper: boolean): string {
  const parts = [
    ["with", totals.openPositionsLamports, "from open positions"],
    ["with", totals.outsideTripsLamports, "outside any trip"],
    ["without", totals.deletedWalletsLamports, `in ${paper ? "reset or " : ""}deleted wallets`],
  ] as const;
  const others = parts.flatMap(([word, amount, name]) =>
    amount === "0" ? [] : `${word} ${signedSol(amount)} ${name}`,
  );
  const total = `Realised ${paper ? "on paper" : "in all"}, as in Orders: ${signedSol(totals.walletsLamports)} SOL`;
  return [total, ...others].join(", ");
}

export function Journal(): ReactNode {
  const { by, group, ruleLine } = useValue(() => scope$.get());
  const paper = useValue(showsPaper);
  const groupName = useValue(() => (by && group !== undefined ? groupNameOf(by, { key: group, ruleLine }) : undefined));
  const asked = { by, group, paper };
  const query = useQuery(summaryQuery(asked));
  const totals = query.data && totalsText(query.data, paper);
  return (
    <>
      <div className={toolbar}>
        <div className={tabs} role="group" aria-label="Group by">
          {[undefined, ...GROUPINGS].map((each) => (
            <RowButton
              key={each ?? ""}
              look="quiet"
              className={tab}
              aria-pressed={each === by}
              onClick={() => runCommand(`journal.by.${each ?? "trip"}`)}
            >
              {each ? each.replace(/^./, (first) => first.toUpperCase()) : "Trips"}
            </RowButton>
          ))}
        </div>
        {groupName !== undefined && (
          <CommandButton command={commands.back} className={pushRight} style={SHRINKS} title={groupName}>
            <span className={clipped}>Only {ruleLine ? `“${groupName}”` : groupName}</span>
          </CommandButton>
        )}
      </div>
      <Loaded
        live={liveOf(query)}
        loading="Loading the journal..."
        failure="Error loading the journal"
        retry={query.refetch}
      >
        {({ results, running, groups }) =>
          results.count === 0 ? (
            <Empty title={`No ${paper ? "paper " : ""}round trips yet`}>
              A position appears here once all of it has been sold.
            </Empty>
          ) : (
            <>
              <ResultsView results={results} running={running} paper={paper} />
              {by && group === undefined ? <Groups by={by} groups={groups} /> : <Trips asked={asked} />}
            </>
          )
        }
      </Loaded>
      {totals && <p className={footnote}>{totals}</p>}
      <PaneBar>
        <CommandButton command={commands.flip}>{paper ? "Show real" : "Show paper"}</CommandButton>
        <CommandButton command={commands.compare}>Compare exits</CommandButton>
        <CommandButton command={commands.export} className={pushRight}>
          Export CSV
        </CommandButton>
      </PaneBar>
    </>
  );
}
