import type { JournalSummary, Trip } from "../../../protocol/trading/journal";
import type { Grouping } from "../../../protocol/trading/journal-terms";
import { onPaper } from "../../state/account";
import { CursorList } from "../../ui/lists/cursor-list";
import { value } from "../../ui/value";

export type Group = JournalSummary["groups"][number];

/** All trips, the groups of one grouping, or the trips of one group. */
export interface Scope {
  by?: Grouping;
  group?: string;
}

/** A rule's group is keyed by its id, and named by its line. */
export const scope$ = value<Scope & Pick<Group, "ruleLine">>({});
/** Shows the other kind of wallet than the active one's. */
export const flipped$ = value(false);
export const showsPaper = (): boolean => onPaper() !== flipped$.get();

export const tripList = new CursorList<Trip>(({ id }) => id);
export const groupList = new CursorList<Group>(({ key }) => `group ${key}`);

export function showsGroups(): boolean {
  const { by, group } = scope$.get();
  return by !== undefined && group === undefined;
}
