import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { WatchedAccount } from "../../../protocol/posts/sources";
import { sources$ } from "../../state/sources";
import type { RowProps } from "../../ui/lists/CursorGrid";
import { Empty } from "../../ui/feedback/Empty";
import { compact } from "../../ui/display/format";
import { AccountLine, AccountList } from "./AccountList";
import { watchedList } from "./lists";
import { watchedQuery } from "../../services/watched";
import { NETWORKS, WATCH_LABELS } from "./labels";

const titleOf = (name: string): string => sources$.peek()?.find((source) => source.name === name)?.title ?? name;
const wordsOf = ({ network, state }: WatchedAccount): string => `${NETWORKS[network]} ${WATCH_LABELS[state][0]}`;

function Row({ item, selected }: RowProps<WatchedAccount>): ReactNode {
  const { network, followers, state, reason, sources, automatic } = item;
  const details = [
    automatic && "The Believe launcher.",
    reason,
    selected && sources.length > 0 && `Carried by ${sources.map(titleOf).join(" and ")}.`,
    selected && followers !== null && `${compact(followers)} followers.`,
  ];
  const note = details.filter(Boolean).join(" ");
  return <AccountLine account={item} facts={NETWORKS[network]} label={WATCH_LABELS[state]} note={note} />;
}

export function WatchedAccounts(): ReactNode {
  const query = useQuery(watchedQuery);
  return (
    <AccountList
      label="Watched accounts"
      list={watchedList}
      query={query}
      accounts={query.data}
      wordsOf={wordsOf}
      Row={Row}
      empty={
        <Empty title="No accounts watched">
          Paste handles or profile links from X or Bluesky, or import a spreadsheet. Their posts fill the feed.
        </Empty>
      }
    />
  );
}
