import { type Cancel, type Clock, together } from "../../../protocol/base/clock";
import type { Position } from "../../../protocol/trading/position";
import { foldedCount$, foldedOpen$, foldedRows, foldedStatus$, receiveFolded } from "../../state/trading/positions";
import { api } from "../api";
import { onMessage } from "../socket-messages";

const SETTLE_MS = 1_000;

/** The socket carries only the count of folded tokens. They are fetched when opened, and again if the count differs. */
export function followFoldedTokens(clock: Clock): Cancel {
  let asked = 0;
  let cancel: Cancel | undefined;

  async function fetchThem(): Promise<void> {
    const turn = ++asked;
    foldedStatus$.set("loading");
    const positions = await api<Position[]>("/positions", { failure: "Failed to fetch positions" }).catch(() => null);
    if (turn !== asked) return;
    foldedStatus$.set(positions ? "read" : "failed");
    if (positions) receiveFolded(positions.filter(({ folded }) => folded));
  }

  function fetchIfStale(): void {
    if (foldedStatus$.peek() === "loading") cancel = clock.after(SETTLE_MS, fetchIfStale);
    else if (foldedOpen$.peek() && foldedRows().length !== foldedCount$.peek()) void fetchThem();
  }

  return together(
    foldedOpen$.onChange((open) => open && void fetchThem()),
    onMessage("wallet_funds", ({ data }) => {
      foldedCount$.set(data.reduce((total, { foldedTokens = 0 }) => total + foldedTokens, 0));
      cancel?.();
      if (foldedOpen$.peek()) cancel = clock.after(SETTLE_MS, fetchIfStale);
    }),
    () => cancel?.(),
  );
}
