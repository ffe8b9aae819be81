import type { User } from "../../protocol/user";
import { sessionChecked$, user$ } from "../state/session";
import { ApiError, send } from "./http";

const REFRESH_MS = 3 * 60_000;

let refreshing: Promise<void> | undefined;

/** Only the server's own "no" signs the user out. A network failure changes nothing. */
export function refreshSession(): Promise<void> {
  const known = user$.peek();
  const path = `/auth/refresh?isAuthenticated=${String(known !== null)}`;
  return (refreshing ??= send<{ user: User }>(path, { failure: "Failed to refresh session" }, known?.accessToken)
    .then(
      ({ user }) => user$.set(user),
      (error: unknown) => {
        if (error instanceof ApiError && error.status === 401 && user$.peek() === known) user$.set(null);
      },
    )
    .finally(() => {
      refreshing = undefined;
      sessionChecked$.set(true);
    }));
}

export function keepSessionFresh(): void {
  void refreshSession();
  setInterval(() => user$.peek() && void refreshSession(), REFRESH_MS);
}

export async function enterPractice(): Promise<void> {
  user$.set((await send<{ user: User }>("/auth/practice", { method: "POST", failure: "Authentication failed" })).user);
}

/** Loads the page anew, so that nothing of this user stays in memory. */
export async function logOut(): Promise<void> {
  await send("/auth/logout", { method: "POST", failure: "Logout failed" });
  location.assign("/login");
}
