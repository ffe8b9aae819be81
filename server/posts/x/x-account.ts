import type { SourceBasics } from "../sources/source";
import type { Spending } from "../sources/spending";
import type { SyncJob } from "../sources/sync-job";
import type { WatchList } from "../watch-list/watch-list";
import type { XApi } from "./x-api";
import type { XPostLookup } from "./x-lookup";

/** What the two X sources share. */
export interface XAccount extends SourceBasics {
  api: XApi;
  spending: Spending;
  list: WatchList;
  userLookup: SyncJob;
  postLookup: XPostLookup;
  launcher: string | null;
}

/** Marks the rules and subscriptions that are ours to delete. */
export const OUR_TAG = "mintwire";
