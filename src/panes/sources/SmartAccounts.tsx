import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { FollowersReport, SmartAccount } from "../../../protocol/posts/followers";
import { CommandButton } from "../../commands/controls/CommandButton";
import type { RowProps } from "../../ui/lists/CursorGrid";
import { day } from "../../ui/display/day";
import { Empty } from "../../ui/feedback/Empty";
import { grow, row } from "../../ui/styles/layout.css";
import { AccountLine, AccountList } from "./AccountList";
import { sourceCommands as commands } from "./commands";
import { CrawlProgress } from "./CrawlProgress";
import { smartList } from "./lists";
import { followersQuery } from "./requests";
import * as css from "./sources.css";
import { describeIndex, isUnderWay, SMART_LABELS, whole } from "./labels";

const wordsOf = ({ state }: SmartAccount): string => SMART_LABELS[state][0];

function factsOf({ state, following, read }: SmartAccount): string {
  if (state === "done") return `follows ${whole(read)}`;
  if (following === null || state === "unreadable") return "";
  return read > 0 ? `${whole(read)} of ${whole(following)}` : `follows ${whole(following)}`;
}

function Row({ item, selected }: RowProps<SmartAccount>): ReactNode {
  const note = item.reason ?? (selected && item.readAt !== null ? `Its list was read on ${day(item.readAt)}.` : null);
  return <AccountLine account={item} facts={factsOf(item)} label={SMART_LABELS[item.state]} note={note} />;
}

function IndexState({ report }: { report: FollowersReport }): ReactNode {
  const { crawl, quote } = report;
  const underWay = isUnderWay(crawl);
  return (
    <div className={css.block} role="group" aria-label="Smart follower index">
      <div className={row}>
        <p className={grow}>{describeIndex(report)}</p>
        {underWay && (
          <CommandButton command={commands.pause} look="outline">
            {crawl?.state === "paused" ? "Resume" : "Pause"}
          </CommandButton>
        )}
        <CommandButton command={commands.crawl} look={quote ? "primary" : "outline"}>
          Crawl…
        </CommandButton>
      </div>
      {crawl && (underWay || (crawl.state === "stopped" && quote)) && <CrawlProgress crawl={crawl} />}
    </div>
  );
}

export function SmartAccounts(): ReactNode {
  const query = useQuery(followersQuery);
  return (
    <>
      {query.data && query.data.accounts.length > 0 && <IndexState report={query.data} />}
      <AccountList
        label="Smart accounts"
        list={smartList}
        query={query}
        accounts={query.data?.accounts}
        wordsOf={wordsOf}
        Row={Row}
        empty={
          <Empty title="No smart accounts">
            Add the X accounts whose judgement you trust. A post then shows which of them follow its author. Until their
            lists are read, that count is unknown.
          </Empty>
        }
      />
    </>
  );
}
