import type { Clock } from "../../protocol/clock";
import { Refusal } from "../../protocol/errors";

/** Returns a JSON-RPC call's result, or throws a `chain.unavailable` refusal. */
export type RpcTransport = (method: string, params: unknown[]) => Promise<unknown>;

/** The node itself is the trouble, rather than the request. */
export class NodeTrouble extends Refusal {
  constructor(
    message: string,
    /** Set when the node has asked us to wait. */
    readonly retryAfterMs?: number,
  ) {
    super("chain.unavailable", message);
  }
}

interface Node {
  call: RpcTransport;
  suspectUntil: number;
  pausedUntil: number;
}

const SUSPECT_MS = 15_000;
const MOST_LAG_SLOTS = 20;

const slotOf = (result: unknown): number =>
  (result as { context?: { slot?: number } } | null)?.context?.slot ?? Infinity;

/** Several RPC endpoints as one. The first is preferred; one that fails, lags or limits us is passed over for a while. */
export class Nodes {
  private readonly nodes: Node[];

  constructor(
    transports: readonly RpcTransport[],
    private readonly clock: Clock,
    /** The newest slot that the subscriptions have reported. */
    private readonly knownSlot: () => number | null,
  ) {
    this.nodes = transports.map((call) => ({ call, suspectUntil: 0, pausedUntil: 0 }));
  }

  /** For questions whose answers must all come from one node. */
  each(): RpcTransport[] {
    return this.nodes.map((node) => (method, params) => this.ask(node, method, params));
  }

  readonly call: RpcTransport = async (method, params) => {
    if (method === "sendTransaction") return this.sendEverywhere(params);
    const now = this.clock.now();
    const leastSlot = (this.knownSlot() ?? 0) - MOST_LAG_SLOTS;
    let lagging: unknown;
    let failure: unknown;
    for (const node of this.nodes.toSorted((a, b) => Number(a.suspectUntil > now) - Number(b.suspectUntil > now))) {
      try {
        const result = await this.ask(node, method, params);
        if (slotOf(result) >= leastSlot) return result;
        node.suspectUntil = now + SUSPECT_MS;
        if (lagging === undefined || slotOf(result) > slotOf(lagging)) lagging = result;
      } catch (error) {
        failure = error;
      }
    }
    if (lagging === undefined) throw failure;
    return lagging;
  };

  /** The same bytes land at most once, however many nodes have them. A send ignores a pause: an exit cannot wait. */
  private sendEverywhere(params: unknown[]): Promise<unknown> {
    return Promise.any(this.nodes.map((node) => node.call("sendTransaction", params))).catch((error: unknown) => {
      throw (error as AggregateError).errors[0];
    });
  }

  private async ask(node: Node, method: string, params: unknown[]): Promise<unknown> {
    if (node.pausedUntil > this.clock.now()) throw new NodeTrouble("The Solana node is limiting our requests.");
    try {
      return await node.call(method, params);
    } catch (error) {
      if (error instanceof NodeTrouble) {
        node.suspectUntil = this.clock.now() + SUSPECT_MS;
        node.pausedUntil = this.clock.now() + (error.retryAfterMs ?? 0);
      }
      throw error;
    }
  }
}
