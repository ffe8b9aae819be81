import type { Chore } from "./chore";
import type { SourceBasics } from "./source";
import type { Spending } from "./spending";
import type { WatchList } from "./watch-list";
import type { XApi } from "./x-api";
import type { XPostLookup } from "./x-lookup";

/** What the two X sources share. */
export interface XAccount extends SourceBasics {
  api: XApi;
  spending: Spending;
  list: WatchList;
  userLookup: Chore;
  postLookup: XPostLookup;
  launcher: string | null;
}

/** Marks the rules and subscriptions that are ours to delete. */
export const OUR_TAG = "mintwire";
