import type { Order } from "../../../protocol/trading/order";
import { ORIGINS } from "../../../protocol/trading/origins";

export interface Step {
  name: string;
  at: string;
  /** Since the step before. Null for the first, and where the browser's clock is ahead of the server's. */
  tookMs: number | null;
}

export function timelineOf({ status, origin, pressedAt, receivedAt, createdAt, settledAt, fill }: Order): Step[] {
  const inSlot = fill ? ` in slot ${fill.slot}` : "";
  const outcome = {
    filled: `Filled${inSlot}`,
    failed: `Failed${inSlot}`,
    expired: "Expired",
    pending: "",
    refused: "",
  };
  const moments: [name: string, at: string | null][] = [
    ["Key pressed", pressedAt],
    [ORIGINS[origin].received, receivedAt],
    [status === "refused" ? "Refused" : "Signed and sent", createdAt],
    [outcome[status], settledAt],
  ];
  const steps = moments.flatMap(([name, at]) => (name && at !== null ? { name, at } : []));
  return steps.map((step, index) => {
    const tookMs = Date.parse(step.at) - Date.parse(steps[index - 1]?.at ?? "");
    return { ...step, tookMs: tookMs >= 0 ? tookMs : null };
  });
}
