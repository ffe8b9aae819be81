import { messageOf } from "../../../protocol/base/errors";
import type { SignedIn } from "../../../protocol/accounts/user";
import { signIn$, user$ } from "../../state/session";
import { readStored, store } from "../../state/storage";
import { send } from "../http";
import { adopt, refreshSession, withCookie } from "../session";

const FAILURE = "Authentication failed";
const CHANNEL = "sign-in";
/**
 * Marks the window that the terminal opens for a fresh sign-in. It is stored, since Telegram drops our query string.
 */
const AGAIN = "again";

export const SIGN_IN_AGAIN_PAGE = `/login?${AGAIN}=true`;
export const isSigningInAgain = (): boolean => user$.peek() !== null && readStored(AGAIN, "sessionStorage") !== null;

/** A browser that blocks storage may refuse channels too. */
function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel(CHANNEL);
  } catch {
    return undefined;
  }
}

/** With a user signed in, the server takes only the same account, and makes its sign-in fresh. */
export async function signIn(path: string, body?: unknown): Promise<void> {
  await withCookie(async () => {
    const request = { method: "POST", body, failure: FAILURE } as const;
    const { user, isNew } = await send<SignedIn>(`/auth/${path}`, request, user$.peek()?.accessToken);
    if (isNew && user.account !== "practice") signIn$.set({ ...signIn$.peek(), isNew });
    adopt(user);
  });
  const channel = openChannel();
  channel?.postMessage(null);
  channel?.close();
}

/** Hears of a sign-in in any window of this browser. */
export function onSignIn(listener: () => void): () => void {
  const channel = openChannel();
  channel?.addEventListener("message", listener);
  return () => channel?.close();
}

/** Runs one attempt at a time, and keeps its state for the login page. */
async function attempt(work: () => Promise<void>): Promise<void> {
  if (signIn$.peek().pending) return;
  signIn$.set({ pending: true });
  try {
    await work();
    signIn$.set({ isNew: signIn$.peek().isNew });
  } catch (error) {
    signIn$.set({ error: messageOf(error) || FAILURE });
  }
}

export const enterPractice = (): Promise<void> => attempt(() => signIn("practice"));

export const goToTelegram = (): Promise<void> =>
  attempt(async () => {
    location.assign((await send<{ url: string }>("/auth/oidc/begin", { method: "POST", failure: FAILURE })).url);
  });

function credentialIn(query: URLSearchParams): [path: string, body: unknown] | undefined {
  if (query.has("owner")) return ["owner", { token: query.get("owner") }];
  if (query.has("state")) return ["oidc/finish", { query: query.toString() }];
  return query.has("id") && query.has("hash") ? ["telegram-login", Object.fromEntries(query)] : undefined;
}

/** An owner link, the widget and the OIDC issuer all lead to /login with a query. Call it before the router reads that. */
export function signInFromAddress(): void {
  if (!/^\/login\/?$/.test(location.pathname)) return;
  const query = new URLSearchParams(location.search);
  if (query.has(AGAIN)) store(AGAIN, "true", "sessionStorage");
  query.delete(AGAIN);
  const [path, body] = credentialIn(query) ?? [];
  if (!path) return;
  history.replaceState(history.state, "", "/login");
  void attempt(async () => {
    await refreshSession();
    const again = isSigningInAgain();
    if (user$.peek() && !again && path !== "owner") return;
    await signIn(path, body);
    store(AGAIN, null, "sessionStorage");
    if (again) window.close();
  });
}
