import type { Settings } from "../accounts/settings";
import { obtain } from "../base/obtain";
import type { Coin } from "./coin";

/** The coins and developers that a user does not want listed. */
export type Hidden = Settings["hidden"];

const sets = new WeakMap<readonly string[], ReadonlySet<string>>();
const setOf = (addresses: readonly string[]): ReadonlySet<string> => obtain(sets, addresses, () => new Set(addresses));

/** Which of the user's lists hides the coin, if either does. */
export function hiddenBy(hidden: Hidden, { mint, developer }: Pick<Coin, "mint" | "developer">): keyof Hidden | null {
  if (setOf(hidden.coins).has(mint)) return "coins";
  return developer !== null && setOf(hidden.developers).has(developer) ? "developers" : null;
}
