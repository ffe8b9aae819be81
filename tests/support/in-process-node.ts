import type { Chain } from "../../practice/chain/chain";
import { RpcError } from "../../practice/rpc/encoding";
import { PracticeNode } from "../../practice/rpc/node";
import { type Clock, systemClock } from "../../protocol/base/clock";
import { NodeError, subscriptionError, classifyNodeError } from "../../server/chain/nodes/node-error";
import { askAgainMs, type Subscription, type Subscriptions } from "../../server/chain/subscriptions/node-socket";

export type Interceptor = (method: string, params: unknown[], answer: () => unknown) => unknown;

export const unreachable = () => new NodeError("The Solana node cannot be reached.");

/** The practice chain as a node, with no network between. A test can get in the way of any call. */
export class InProcessNode implements Subscriptions {
  /** Its plan, its faults and its meter. */
  practice: PracticeNode;
  calls: { method: string; params: unknown[] }[] = [];
  restarts = 0;
  intercept: Interceptor = (_method, _params, answer) => answer();
  /** Notifications for which this is true are lost. */
  drops: (subscription: Subscription) => boolean = () => false;
  /** Changes a notification on its way. */
  garble: (result: unknown, subscription: Subscription) => unknown = (result) => result;
  private open = new Map<Subscription, () => void>();
  private lastId = 0;

  constructor(
    chain: Chain,
    private clock: Clock = systemClock,
  ) {
    this.practice = new PracticeNode(chain, clock);
  }

  transport = async (method: string, params: unknown[]) => {
    this.calls.push({ method, params });
    return this.intercept(method, params, () => {
      try {
        return this.practice.call(method, params);
      } catch (error) {
        throw error instanceof RpcError ? classifyNodeError(method, { status: error.status, error }) : error;
      }
    });
  };

  callsOf(method: string) {
    return this.calls.filter((call) => call.method === method);
  }

  subscribe(subscription: Subscription) {
    const answered = this.ask(subscription, 0);
    queueMicrotask(() => this.open.has(subscription) && answered());
    return () => {
      this.open.get(subscription)?.();
      this.open.delete(subscription);
    };
  }

  /** What was on its way is lost, as it is with a connection. */
  restart() {
    this.restarts++;
    for (const [subscription, cancel] of [...this.open]) {
      cancel();
      if (this.open.has(subscription)) this.ask(subscription, 0)();
    }
  }

  close() {
    for (const cancel of this.open.values()) cancel();
    this.open.clear();
  }

  /** Returns what tells the subscriber of the node's answer. */
  private ask(subscription: Subscription, refusals: number): () => void {
    const { method, params, onResult, onActive, onRefused } = subscription;
    const notify = (result: unknown) => this.drops(subscription) || onResult(this.garble(result, subscription));
    try {
      this.open.set(subscription, this.practice.subscribe(++this.lastId, method, params, notify));
      return () => onActive?.();
    } catch (error) {
      if (!(error instanceof RpcError)) throw error;
      const again = () => this.ask(subscription, refusals + 1)();
      this.open.set(subscription, this.clock.after(askAgainMs(refusals + 1), again));
      return () => onRefused?.(subscriptionError(method, error));
    }
  }
}
