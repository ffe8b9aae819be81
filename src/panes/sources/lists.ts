import type { SmartAccount } from "../../../protocol/posts/followers";
import type { AccountName, WatchedAccount } from "../../../protocol/posts/sources";
import { CursorList } from "../../ui/lists/cursor-list";
import { user$ } from "../../state/session";
import { value } from "../../ui/value";
import { keyOf } from "./account-key";

export type View = "watched" | "smart";

export const onX = ({ handle }: { handle: string }): AccountName => ({ network: "x", handle });
export const written = ({ handle }: { handle: string }): string => (handle.startsWith("did:") ? handle : `@${handle}`);

export const isNotFound = ({ state }: WatchedAccount): boolean => state === "unknown";

export const isOperator = (): boolean => user$.get()?.account !== "telegram";

export const view$ = value<View>("watched");
export const search$ = value("");
/** What each removal took from the watched accounts, the latest last. */
export const removed$ = value<AccountName[][]>([]);

export const watchedList = new CursorList<WatchedAccount>(keyOf);
export const smartList = new CursorList<SmartAccount>((account) => keyOf(onX(account)));

export const shownList = (): typeof watchedList | typeof smartList =>
  view$.get() === "watched" ? watchedList : smartList;

export function showView(view: View): void {
  if (view !== view$.peek()) search$.set("");
  view$.set(view);
}
