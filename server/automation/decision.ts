import type { ErrorCode } from "../../protocol/base/errors";
import type { Attempt } from "./attempts";

/** The part of every automation's state that the runner keeps up to date. */
export interface OrderProgress<Plan = unknown> {
  attempts: readonly Attempt<Plan>[];
  /** True from an order intent until that order has been stored or refused. */
  sending: boolean;
  /** Why the last order could not be sent. A decision words it, and the runner clears it once an order is sent. */
  obstacle: string | null;
}

export const NO_ORDERS: OrderProgress<never> = { attempts: [], sending: false, obstacle: null };

/** The events that the runner gives every automation. `Facts` is what its kind reads from the rest of the server. */
export type RunnerEvent<Facts> =
  /** The price has moved, a timer has run out, or something else has changed. */
  | { type: "tick"; facts: Facts }
  /** An order is about to be signed. It is dropped unless the decision asks for it again. */
  | { type: "confirm"; facts: Facts }
  /** An order could not be sent. `refusal` is null if the cause was an unexpected error. */
  | { type: "refused"; refusal: { code: ErrorCode; message: string } | null; stillDue: boolean };

export interface OrderIntent<Order> {
  type: "order";
  /** Two intents with one key ask for the same order. */
  key: string;
  order: Order;
  /** The least time between an order that could not be sent and this one. */
  pauseAfterRefusalMs?: number;
  /** The least time between the last attempt's failure and this one. */
  pauseAfterFailureMs?: number;
}

export type Intent<Order> =
  | OrderIntent<Order>
  /** Asks for a tick within this time, even if nothing changes. */
  | { type: "wake"; inMs: number }
  /** Sends the user a warning. */
  | { type: "warn"; message: string }
  /** The automation is over, and needs no more prices. */
  | { type: "end" };

export interface Decision<State, Order> {
  state: State;
  intents: Intent<Order>[];
}

export function orderIn<Order>({ intents }: Decision<unknown, Order>): OrderIntent<Order> | undefined {
  return intents.find((intent) => intent.type === "order");
}
