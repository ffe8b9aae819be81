import { useValue } from "@legendapp/state/react";
import { type ComponentType, type ReactNode, useLayoutEffect, useMemo } from "react";
import { liveOf } from "../../state/live";
import { fold } from "../../../protocol/text/fold";
import type { CursorList } from "../../ui/lists/cursor-list";
import { classes } from "../../ui/styles/classes";
import { CursorGrid, type RowProps } from "../../ui/lists/CursorGrid";
import { Empty } from "../../ui/feedback/Empty";
import { plain } from "../../ui/display/format";
import { pushRight, row } from "../../ui/styles/layout.css";
import { clipped, muted } from "../../ui/styles/text.css";
import { Loaded } from "../shared/Loaded";
import { readCell } from "./import/cell";
import { search$, written } from "./lists";
import { StateChip } from "./parts";
import * as css from "./sources.css";
import type { Label } from "./labels";

interface Listed {
  handle: string;
  name: string | null;
}

interface LineProps {
  account: Listed;
  facts: string;
  label: Label;
  note: string | null;
}

export function AccountLine({ account, facts, label, note }: LineProps): ReactNode {
  return (
    <div className={css.account}>
      <div className={row}>
        <span className={classes(clipped, css.figure)}>{written(account)}</span>
        <span className={classes(clipped, muted, css.name)}>{plain(account.name ?? "")}</span>
        <span className={classes(pushRight, css.figures)}>{facts}</span>
        <StateChip label={label} />
      </div>
      {note && <p className={css.note}>{note}</p>}
    </div>
  );
}

interface Props<Item> {
  label: string;
  list: CursorList<Item>;
  query: { error: Error | null; refetch: () => unknown };
  accounts: Item[] | undefined;
  /** The words, besides its handle and name, by which a search finds an account. */
  wordsOf: (account: Item) => string;
  Row: ComponentType<RowProps<Item>>;
  empty: ReactNode;
}

export function AccountList<Item extends Listed>(props: Props<Item>): ReactNode {
  const { label, list, query, accounts, wordsOf, Row, empty } = props;
  const search = useValue(() => search$.get().trim());
  const matches = useMemo(() => {
    const [named] = /\s/.test(search) ? [] : (readCell(search).value ?? []);
    const wanted = fold(named?.handle ?? search).replace(/^@/, "");
    const textOf = (account: Item): string => `${account.handle} ${account.name ?? ""} ${wordsOf(account)}`;
    return accounts?.filter((account) => fold(textOf(account)).includes(wanted)) ?? [];
  }, [accounts, search, wordsOf]);
  useLayoutEffect(() => {
    // Nothing trades from these lists, so no row needs to wait for the cursor.
    list.release();
    list.replace(matches);
  }, [list, matches]);

  const live = liveOf({ data: accounts, error: query.error });
  return (
    <Loaded live={live} loading="Loading accounts..." failure="Error loading accounts" retry={query.refetch}>
      {({ length }) => {
        if (length === 0) return empty;
        if (matches.length === 0) return <Empty title="No account matches">Change or clear the search.</Empty>;
        return <CursorGrid list={list} label={label} Row={Row} estimatedRowHeight={31} />;
      }}
    </Loaded>
  );
}
