import type { SignedIn, User } from "../../protocol/accounts/user";
import { outage$ } from "../state/outage";
import { sessionChecked$, user$ } from "../state/session";
import { store } from "../state/storage";
import { NUMBERS_KEY } from "../state/trading/position-numbers";
import { ApiError, isTransient, send } from "./http";

const REFRESH_MS = 3 * 60_000;
const RETRY_MS = 2_000;

let refreshing: Promise<void> | undefined;
let retryTimer: number | undefined;
let pageOwner: string | undefined;

/** Tabs share one cookie, so they take turns at changing it. */
export async function withCookie<Result>(call: () => Promise<Result>): Promise<Result> {
  let called: Promise<Result> | undefined;
  try {
    return await navigator.locks.request("session cookie", () => (called = call()));
  } catch {
    // There are no locks on plain http to another machine, or where storage is blocked.
    return called ?? call();
  }
}

/** The page holds one user's data, so it is reloaded if another user signs in. */
export function adopt(user: User): void {
  pageOwner ??= user.id;
  if (pageOwner === user.id) user$.set(user);
  else location.reload();
}

async function refresh(): Promise<void> {
  const known = user$.peek();
  const path = `/auth/refresh?isAuthenticated=${String(known !== null)}&optional=true`;
  try {
    const reply = await send<SignedIn | null>(path, { failure: "Failed to refresh session" }, known?.accessToken);
    outage$.set(null);
    if (reply) adopt(reply.user);
    else user$.set(null);
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) user$.set(null);
    // The visitor may well be signed in, so the question is asked until it is answered.
    else if (!known && isTransient(error)) {
      clearTimeout(retryTimer);
      retryTimer = window.setTimeout(() => void refreshSession(), RETRY_MS);
      // A page that is opened during an outage waits it out.
      if (error instanceof ApiError && error.code?.startsWith("service.")) return;
    }
  }
  sessionChecked$.set(true);
}

/** Only a refusal from the server signs the user out. A network failure changes nothing. */
export function refreshSession(): Promise<void> {
  return (refreshing ??= withCookie(refresh).finally(() => (refreshing = undefined)));
}

export function keepSessionFresh(): void {
  void refreshSession();
  setInterval(() => user$.peek() && void refreshSession(), REFRESH_MS);
}

/** Loads the page anew, so that nothing of this user stays in memory. */
export async function logOut(): Promise<void> {
  await withCookie(() => send("/auth/logout", { method: "POST", failure: "Logout failed" }, user$.peek()?.accessToken));
  store(NUMBERS_KEY, null, "sessionStorage");
  location.assign("/login");
}
