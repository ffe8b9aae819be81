import type { AutomationState, Protection, RestingOrder } from "../../../protocol/trading/automation";
import type { Order } from "../../../protocol/trading/order";
import type { Position } from "../../../protocol/trading/position";
import type { Strategy } from "../../../protocol/trading/strategy";
import type { Live } from "../../state/live";

export type Row = { id: string } & (
  | { kind: "position"; position: Position; protection: Protection }
  | { kind: "resting"; resting: RestingOrder }
  | { kind: "fired"; order: Order }
  | { kind: "strategy"; strategy: Strategy }
);

/** The states that need the trader's attention come first. */
const URGENCY: readonly Protection["state"][] = ["blocked", "retrying", "selling", "unprotected", "protected"];
/** How many finished items are shown. The Orders pane has the rest. */
const LATEST = 3;

export const isOpen = ({ status }: RestingOrder): boolean => status === "waiting" || status === "sending";

/** What is not read yet has no rows. Its section says so. */
export function rowsOf(
  automation: Live<AutomationState>,
  positions: Live<readonly Position[]>,
  orders: readonly Order[],
  strategies: readonly Strategy[],
): Row[] {
  const { protections = [], resting = [] } = "data" in automation ? automation.data : {};
  const byId = new Map("data" in positions ? positions.data.map((position) => [position.id, position]) : []);
  return [
    ...protections
      .flatMap((protection) => {
        const position = byId.get(protection.positionId);
        return position ? { id: `position:${position.id}`, kind: "position" as const, position, protection } : [];
      })
      .sort(
        (a, b) =>
          URGENCY.indexOf(a.protection.state) - URGENCY.indexOf(b.protection.state) ||
          b.position.openedAt.localeCompare(a.position.openedAt),
      ),
    ...[...resting.filter(isOpen), ...resting.filter((order) => !isOpen(order)).slice(0, LATEST)].map((order): Row => ({
      id: `resting:${order.id}`,
      kind: "resting",
      resting: order,
    })),
    ...orders
      .filter(({ origin }) => origin === "exit" || origin === "panic")
      .slice(0, LATEST)
      .map((order): Row => ({ id: `fired:${order.tradeId}`, kind: "fired", order })),
    ...strategies.map((strategy): Row => ({ id: `strategy:${strategy.id}`, kind: "strategy", strategy })),
  ];
}
