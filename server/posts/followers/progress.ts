import type { Change, Chosen } from "./records";
import type { LookedUp, Page } from "./x-users";

export function chosen(handle: string): Chosen {
  const unread = { reason: null, profile: null, reading: 0, entries_read: 0, next_token: null, read_at: null };
  return { key: handle.toLowerCase(), handle, state: "new", ...unread };
}

export function fromTheStart(account: Chosen, state: Chosen["state"]): Chosen {
  return { ...account, state, reading: account.reading + 1, entries_read: 0, next_token: null };
}

export const unreadable = (account: Chosen, reason: string): Chosen => ({
  ...fromTheStart(account, "unreadable"),
  reason,
  read_at: null,
});

export function afterLookUp(account: Chosen, { profile, problem }: LookedUp, now: string): Chosen {
  const known = { ...account, reason: null, profile: profile ?? null, handle: profile?.username ?? account.handle };
  if (!profile || problem) return unreadable(known, problem ?? "X gave no profile.");
  if (profile.following === 0) return { ...known, state: "done", read_at: now };
  // The handle may have a new owner, in which case the stored list is someone else's.
  return { ...known, state: "ready", read_at: profile.id === account.profile?.id ? account.read_at : null };
}

export function afterPage(account: Chosen, { ids, nextToken, problem }: Page, now: string): Change {
  if (problem) return { accounts: [unreadable(account, problem)] };
  const { key, reading, entries_read } = account;
  const read = { ...account, entries_read: entries_read + ids.length, next_token: nextToken };
  return {
    accounts: [nextToken === null ? { ...read, state: "done", read_at: now } : read],
    page: ids.length > 0 ? { account: key, reading, start: entries_read, ids: ids.join(" ") } : undefined,
  };
}
