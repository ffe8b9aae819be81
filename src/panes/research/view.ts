import type { Author } from "../../../protocol/posts/tiers";
import type { AuthorScore, Replay, ReplayRequest, ReplayTrade } from "../../../protocol/research/replay";
import { comparison$, replay$, researchView$ } from "../../state/research";
import { elementOf } from "../../ui/focus";
import { CursorList } from "../../ui/lists/cursor-list";
import { value } from "../../ui/value";

export type AuthorRow = AuthorScore & { author: Author };
export type TradeRow = ReplayTrade & { id: string };
export type SkippedRow = Replay["skipped"][number] & { id: string };

export const AUTHOR_SORTS = ["Median", "Won", "Total", "Trades", "Posts", "Author"] as const;
export type AuthorSort = (typeof AUTHOR_SORTS)[number];
export const sort$ = value<{ by: AuthorSort; reversed: boolean }>({ by: "Median", reversed: false });

export function sortBy(by: AuthorSort): void {
  const sort = sort$.peek();
  sort$.set({ by, reversed: sort.by === by && !sort.reversed });
}

export const authorList = new CursorList<AuthorRow>(({ entry }) => entry);
export const tradeList = new CursorList<TradeRow>(({ id }) => id);
export const skippedList = new CursorList<SkippedRow>(({ id }) => id);

const SCROLL_STEP_PX = 56;

/** A comparison has no rows, so the cursor keys scroll it. */
const comparisonPage = Object.assign(new CursorList<never>(String), {
  move(rows: number): void {
    const page = elementOf("research")?.querySelector("[data-pane-focus]");
    page?.scrollBy(0, Math.sign(rows) * Math.min(Math.abs(rows) * SCROLL_STEP_PX, page.scrollHeight));
  },
});

const LISTS = { authors: authorList, replay: tradeList, skipped: skippedList, compare: comparisonPage };
export const shownList = (): (typeof LISTS)[keyof typeof LISTS] => LISTS[researchView$.get()];

/** The rule that the view is about. The authors and the journal's trips have none. */
export function shownRule(): ReplayRequest | undefined {
  const view = researchView$.get();
  const { request } = (view === "compare" && comparison$.get()) || (replay$.get() ?? {});
  return view !== "authors" && request && "line" in request ? request : undefined;
}
