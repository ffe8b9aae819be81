import { obtain } from "../../../protocol/base/obtain";
import { type Hidden, hiddenBy } from "../../../protocol/market/hidden";
import { developerOf } from "../../market/coins/coin-state";
import { type Hiding, NOTHING_HIDDEN } from "../../market/lists/hiding";
import type { Services } from "../services";
import type { Client } from "./client";

/** Each save makes a new object, so the same one always means the same user and the same lists. */
const made = new WeakMap<Hidden, Hiding>();
let serial = 0;

/** What a client's lists leave out: the coins that its user has hidden and does not hold. Undefined until that is read. */
export function hidingOf({ caller: { userId } }: Client, services: Services): Hiding | undefined {
  const { settings, wallets, positionStore } = services;
  const hidden = settings.loaded.get(userId)?.hidden;
  if (!hidden) return undefined;
  if (hidden.coins.length + hidden.developers.length === 0) return NOTHING_HIDDEN;
  // Tokens that were only received do not count, or a hidden developer could get listed by sending some.
  const holds = (mint: string): boolean =>
    wallets.of(userId).some(({ id }) => positionStore.get(id, mint).position?.bought);
  return obtain(made, hidden, () => ({
    key: String(++serial),
    hides: (coin) => hiddenBy(hidden, { mint: coin.mint, developer: developerOf(coin) }) !== null && !holds(coin.mint),
  }));
}
