import type { Chain } from "../../practice/chain/chain";
import { callRpc } from "../../practice/rpc";
import { RpcError } from "../../practice/rpc/encoding";
import { subscribe } from "../../practice/rpc/subscriptions";
import { Refusal } from "../../protocol/errors";
import type { Subscription, Subscriptions } from "../../server/chain/node-socket";
import { NodeTrouble } from "../../server/chain/nodes";

export type Interceptor = (method: string, params: unknown[], answer: () => unknown) => unknown;

export const unreachable = () => new NodeTrouble("The Solana node cannot be reached.");

/** The practice chain as a node, with no network between. A test can get in the way of any call. */
export class InProcessNode implements Subscriptions {
  calls: { method: string; params: unknown[] }[] = [];
  intercept: Interceptor = (_method, _params, answer) => answer();
  /** Notifications for which this is true are lost. */
  drops: (subscription: Subscription) => boolean = () => false;
  private open = new Map<Subscription, () => void>();

  constructor(private chain: Chain) {}

  transport = async (method: string, params: unknown[]) => {
    this.calls.push({ method, params });
    return this.intercept(method, params, () => {
      try {
        return callRpc(this.chain, method, params);
      } catch (error) {
        throw error instanceof RpcError ? new Refusal("chain.unavailable", error.message) : error;
      }
    });
  };

  callsOf(method: string) {
    return this.calls.filter((call) => call.method === method);
  }

  subscribe(subscription: Subscription) {
    const { method, params, onResult, onActive } = subscription;
    this.open.set(
      subscription,
      subscribe(this.chain, method, params, (result) => this.drops(subscription) || onResult(result)),
    );
    queueMicrotask(() => this.open.has(subscription) && onActive?.());
    return () => {
      this.open.get(subscription)?.();
      this.open.delete(subscription);
    };
  }

  restart() {
    for (const subscription of [...this.open.keys()]) subscription.onActive?.();
  }

  close() {
    for (const cancel of this.open.values()) cancel();
    this.open.clear();
  }
}
