import { COMMITMENT, type RpcTransport } from "../rpc";
import type { Subscriptions } from "../subscriptions/node-socket";

export const COMMITMENTS = [COMMITMENT, "finalized"] as const;
export type Commitment = (typeof COMMITMENTS)[number];

/** How far a reply may trail the socket's slots, which are not yet confirmed. Finality may take 32 slots more. */
export const MOST_LAG_SLOTS: Record<Commitment, number> = { confirmed: 20, finalized: 55 };

/** Every caller asks for `COMMITMENT`, and the operator's choice is put in its place here. */
function at(commitment: Commitment, params: unknown[]): unknown[] {
  if (commitment === COMMITMENT) return params;
  const asksForIt = (param: unknown): param is object =>
    (param as { commitment?: unknown } | null | undefined)?.commitment === COMMITMENT;
  return params.map((param) => (asksForIt(param) ? { ...param, commitment } : param));
}

export function transportAt(commitment: Commitment, transport: RpcTransport): RpcTransport {
  return (method, params) => transport(method, at(commitment, params));
}

export function subscriptionsAt(commitment: Commitment, subscriptions: Subscriptions): Subscriptions {
  return {
    subscribe: (subscription) =>
      subscriptions.subscribe({ ...subscription, params: at(commitment, subscription.params) }),
    restart: () => subscriptions.restart(),
    received: subscriptions.received,
  };
}
