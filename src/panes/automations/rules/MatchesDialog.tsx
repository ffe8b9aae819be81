import { useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import type { Rule, RuleMatch } from "../../../../protocol/trading/rule";
import { closeThen } from "../../../commands/palette/session";
import { goToPostById } from "../../../commands/paste/go-to";
import { strokeOf } from "../../../commands/strokes";
import { api } from "../../../services/api";
import { symbolOf, walletNameOf } from "../../../services/trading/order-text";
import { pathOfRule } from "../../../services/trading/rules";
import { showCoin } from "../../../state/coins";
import { postInFeed } from "../../../state/feed";
import { liveOf } from "../../../state/live";
import { Button } from "../../../ui/controls/Button";
import { Keys } from "../../../ui/controls/Keys";
import { Dialog } from "../../../ui/dialogs/Dialog";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { dayAndTime } from "../../../ui/display/day";
import { plain } from "../../../ui/display/format";
import { CursorList } from "../../../ui/lists/cursor-list";
import { CursorGrid, type RowProps } from "../../../ui/lists/CursorGrid";
import { classes } from "../../../ui/styles/classes";
import { grow } from "../../../ui/styles/layout.css";
import { clipped, muted, strong } from "../../../ui/styles/text.css";
import { showPost } from "../../positions/show-post";
import { Loaded } from "../../shared/Loaded";
import * as css from "../automations.css";
import { Status } from "../OrderRows";
import { action } from "../sections/section";

const REFRESH_MS = 2_000;
const STEPS: Partial<Record<string, number>> = {
  j: 1,
  arrowdown: 1,
  k: -1,
  arrowup: -1,
  home: -Infinity,
  end: Infinity,
};

const matchList = new CursorList<RuleMatch & { id: string }>(({ id }) => id);

/** Counted from the oldest, so that a newcomer changes no id. Two matches can be alike in every field. */
function withIds(matches: readonly RuleMatch[]): (RuleMatch & { id: string })[] {
  const seen = new Map<string, number>();
  const named = matches.toReversed().map((match) => {
    const key = [match.at, match.mint, match.postId].join(" ");
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return { ...match, id: `${key} ${seen.get(key)}` };
  });
  return named.reverse();
}

function openCoin({ mint }: RuleMatch): void {
  if (mint !== null) closeThen(() => showCoin(mint));
}

/** The server keeps a copy of a post that was bought on. */
function openPost({ postId, outcome }: RuleMatch): void {
  if (postId === null) return;
  closeThen(() => (outcome === "bought" && !postInFeed(postId) ? showPost({ postId }) : goToPostById(postId)));
}

function MatchRow({ item: match }: RowProps<RuleMatch>): ReactNode {
  const { mint, symbol, postId, outcome, reason, at } = match;
  return (
    <div className={css.cell}>
      <div className={css.line}>
        <Status status={outcome} open={outcome === "bought"} />
        <span className={classes(clipped, mint ? strong : muted)}>{mint ? symbolOf({ mint, symbol }) : "No coin"}</span>
        <time className={classes(grow, css.note)} dateTime={at}>
          {dayAndTime(at)}
        </time>
        {mint && action("Coin", () => openCoin(match))}
        {postId && action("Post", () => openPost(match))}
      </div>
      <p className={css.wraps}>{plain(reason)}</p>
    </div>
  );
}

function onKeyDown(event: KeyboardEvent): void {
  const stroke = strokeOf(event.nativeEvent) ?? "";
  const step = STEPS[stroke];
  const open = stroke === "enter" ? openCoin : stroke === "p" ? openPost : undefined;
  if (step === undefined && !open) return;
  event.preventDefault();
  const match = matchList.current();
  if (step !== undefined) matchList.move(step);
  else if (match && !event.repeat) open?.(match);
}

function Matches({ matches }: { matches: RuleMatch[] }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => matchList.replace(withIds(matches)), [matches]);
  useEffect(() => {
    matchList.move(-Infinity);
    frame.current?.querySelector<HTMLElement>('[role="grid"]')?.focus();
    return () => matchList.clear();
  }, []);
  return (
    <>
      <div ref={frame} className={css.matches} data-focused onKeyDown={onKeyDown}>
        <CursorGrid list={matchList} label="Matches" Row={MatchRow} estimatedRowHeight={56} idle />
      </div>
      <p className={classes(css.wrappingLine, css.note)}>
        <Keys binding="j" /> <Keys binding="k" /> move <Keys binding="enter" /> its coin <Keys binding="p" /> its post
      </p>
    </>
  );
}

/** Every match of one rule, newest first, with why it bought or skipped. */
export function MatchesDialog({ rule }: { rule: Rule }): ReactNode {
  const query = useQuery({
    queryKey: ["rule matches", rule.id],
    queryFn: () => api<RuleMatch[]>(`${pathOfRule(rule.id)}/matches`),
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
  return (
    <Dialog
      title="The rule's matches"
      description={`${plain(rule.description)} Wallet: ${walletNameOf(rule)}.`}
      width={640}
      onClose={closeOverlay}
      footer={<Button onClick={closeOverlay}>Close</Button>}
    >
      <Loaded live={liveOf(query)} failure="Error loading the matches" retry={query.refetch}>
        {(matches) =>
          matches.length > 0 ? <Matches matches={matches} /> : <p className={muted}>Nothing has matched.</p>
        }
      </Loaded>
    </Dialog>
  );
}
