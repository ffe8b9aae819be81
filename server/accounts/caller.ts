import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import type { Bps, Lamports } from "../../protocol/solana/money";

/** What one API key's orders may do. */
export interface TradeCaps {
  keyId: string;
  perOrder: Lamports;
  /** Over the last 24 hours, counting buys that are pending or filled. */
  perDay: Lamports;
  slippage: Bps;
  /** The tip and the priority fee together. */
  tip: Lamports;
}

/** Who is asking. */
export interface Caller {
  userId: string;
  /** The session, or the API key. Ending it closes the caller's sockets. */
  sessionId: string;
  signedInAt: number;
  /** Set when the caller holds an API key rather than a session. */
  caps?: TradeCaps;
}

const FRESH_MS = 5 * 60_000;

export const signedOut = (): Refusal => new Refusal("auth.required", "Please sign in.");

export function refuseApiKey({ caps }: Caller): void {
  if (caps) throw new Refusal("apiKey.forbidden", "An API key cannot do this. Sign in to the terminal.");
}

/** Guards the actions with which a stolen session could take the user's money. */
export function requireFreshSignIn(caller: Caller, clock: Clock): void {
  refuseApiKey(caller);
  if (clock.now() - caller.signedInAt > FRESH_MS) throw new Refusal("auth.stale", "Please sign in again to do this.");
}
