import { type Cancel, type Clock, repeat, systemClock, together } from "../../../protocol/base/clock";
import type { Position } from "../../../protocol/trading/position";
import { connection$ } from "../../state/connection";
import { positionCount, positions$, receivePositions } from "../../state/trading/positions";
import { api } from "../api";
import { followFoldedTokens } from "./folded-tokens";
import { onMessage } from "../socket-messages";

const POLL_MS = 6_000;
const REFRESH_MS = 3_000;
const FAILURE = "Failed to fetch positions";
const WITHOUT_FOLDED = { prefer: "return=minimal" };

/** The socket pushes positions. They are fetched only until the first have come, and while it is down. */
export function followPositions(clock: Clock = systemClock): Cancel {
  let newest = 0;
  let asked = 0;

  async function fetchFrom(path: string): Promise<void> {
    if (connection$.peek() === "connected" && positionCount() !== undefined && !positions$.error()) return;
    const turn = ++asked;
    try {
      const positions = await api<Position[]>(path, { headers: WITHOUT_FOLDED, failure: FAILURE });
      // A slow reply must not replace newer figures.
      if (turn < newest) return;
      newest = turn;
      receivePositions(positions);
    } catch (error) {
      if (turn > newest) positions$.fail(error instanceof Error ? error : new Error(FAILURE));
    }
  }

  void fetchFrom("/positions");
  return together(
    followFoldedTokens(clock),
    onMessage("positions", ({ data }) => {
      newest = ++asked;
      receivePositions(data);
    }),
    repeat(clock, POLL_MS, () => fetchFrom("/positions")),
    repeat(clock, REFRESH_MS, () => (positionCount() === undefined ? undefined : fetchFrom("/positions/refresh"))),
  );
}
