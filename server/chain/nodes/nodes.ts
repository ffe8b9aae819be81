import { type Cancel, type Clock, repeat, sleep } from "../../../protocol/base/clock";
import type { CallHint, RpcTransport } from "../rpc";
import type { ChainTip } from "./chain-tip";
import { Endpoint, EVERY_CALL } from "./endpoint";
import { isLimited, NodeError, TooManyAccounts } from "./node-error";

export { NodeError, type RpcTransport };

/** How much of a limited node's rate a caller may fill, and how long it waits for its turn. */
interface Priority {
  firstShare: number;
  share: number;
  patienceMs: number;
}

/** A first try is never held back, since the limit that we have learnt may be wrong. */
const URGENT: Priority = { firstShare: Infinity, share: 1, patienceMs: 3_000 };
const SPARE: Priority = { firstShare: 0.6, share: 0.6, patienceMs: 5_000 };
const SUSPECT_MS = 15_000;
const LEAST_WAIT_MS = 50;
const PROBE_CHECK_MS = 1_000;
const LAGGING_REPLIES = 3;
/**
 * These answer at our commitment, so their slot is the chain's tip. A signature's status, for example, runs ahead of
 * it.
 */
const SHOW_THE_TIP = ["getMultipleAccounts", "getLatestBlockhash"];

function slotOf(result: unknown): number {
  const slot = (result as { context?: { slot?: unknown } } | null)?.context?.slot;
  return typeof slot === "number" ? slot : Infinity;
}

/** Picks, from several nodes' failures, the one that the caller is most likely to recover from. */
function mostHopeful(failures: unknown[]): unknown {
  const [soonest] = failures.filter(isLimited).sort((a, b) => (a.retryAfterMs ?? 0) - (b.retryAfterMs ?? 0));
  return failures.find((failure) => failure instanceof TooManyAccounts) ?? soonest ?? failures.at(-1);
}

/** Several RPC endpoints as one. The first is preferred; one that fails, lags or refuses is passed over for a while. */
export class Nodes {
  private readonly endpoints: Endpoint[];
  private readonly suspectUntil = new Map<Endpoint, number>();
  private laggingReplies = 0;

  constructor(
    transports: readonly RpcTransport[],
    private readonly clock: Clock,
    private readonly tip: ChainTip,
    private readonly isBehind: (slot: number) => boolean,
  ) {
    this.endpoints = transports.map((transport) => new Endpoint(transport, clock));
  }

  /** For urgent calls: orders, exits and the prices that they depend on. */
  readonly call: RpcTransport = (method, params, hint) => this.ask(this.endpoints, URGENT, method, params, hint);

  /** For calls that can wait. It leaves part of a rate-limited node's allowance free. */
  readonly callWhenSpare: RpcTransport = (method, params, hint) =>
    this.ask(this.endpoints, SPARE, method, params, hint);

  /** For questions whose answers must all come from one node. */
  each(): RpcTransport[] {
    return this.endpoints.map(
      (endpoint) => (method, params, hint) => this.ask([endpoint], URGENT, method, params, hint),
    );
  }

  get mostAccounts(): number {
    return this.inOrder(this.endpoints)[0]?.mostAccounts ?? 1;
  }

  /** Whether even the best replies keep being behind the socket. */
  get lagging(): boolean {
    return this.laggingReplies >= LAGGING_REPLIES;
  }

  /** The errors by kind of call, leaving out any kind that another node still serves. */
  errors(): Map<string, NodeError> {
    const each = this.endpoints.map((endpoint) => endpoint.errors());
    const unserved = ([kind]: [string, NodeError]): boolean =>
      each.every((own) => own.has(kind) || own.has(EVERY_CALL));
    return new Map(each.flatMap((own) => [...own].filter(unserved)).reverse());
  }

  start(): Cancel {
    return repeat(this.clock, PROBE_CHECK_MS, () => this.endpoints.forEach((endpoint) => endpoint.probe()));
  }

  private async ask(
    endpoints: Endpoint[],
    { firstShare, share, patienceMs }: Priority,
    method: string,
    params: unknown[],
    hint?: CallHint,
  ): Promise<unknown> {
    // The same bytes land at most once, however many nodes have them.
    if (method === "sendTransaction") {
      return Promise.any(endpoints.map((endpoint) => endpoint.send(params, hint))).catch((error: unknown) => {
        throw (error as AggregateError).errors[0];
      });
    }
    const giveUpAt = this.clock.monotonic() + patienceMs;
    for (let first = true; ; first = false) {
      try {
        return await this.readInOrder(endpoints, first ? firstShare : share, method, params, hint);
      } catch (error) {
        if (!isLimited(error)) throw error;
        const waitMs = Math.max(LEAST_WAIT_MS, error.retryAfterMs ?? 0);
        if (this.clock.monotonic() + waitMs > giveUpAt) throw error;
        await sleep(this.clock, waitMs);
      }
    }
  }

  private async readInOrder(
    endpoints: Endpoint[],
    share: number,
    method: string,
    params: unknown[],
    hint?: CallHint,
  ): Promise<unknown> {
    const failures: unknown[] = [];
    let best: unknown;
    for (const endpoint of this.inOrder(endpoints)) {
      try {
        const result = await endpoint.read(method, params, share, hint);
        if (best === undefined || slotOf(result) > slotOf(best)) best = result;
        if (!this.isBehind(slotOf(result))) break;
        this.suspect(endpoint);
      } catch (error) {
        if (error instanceof NodeError && error.kind === "failed") this.suspect(endpoint);
        failures.push(error);
      }
    }
    if (best === undefined) throw mostHopeful(failures);
    if (SHOW_THE_TIP.includes(method) && slotOf(best) < Infinity) {
      this.tip.note(slotOf(best));
      this.laggingReplies = this.isBehind(slotOf(best)) ? this.laggingReplies + 1 : 0;
    }
    return best;
  }

  private suspect(endpoint: Endpoint): void {
    this.suspectUntil.set(endpoint, this.clock.monotonic() + SUSPECT_MS);
  }

  private inOrder(endpoints: Endpoint[]): Endpoint[] {
    const isSuspect = (endpoint: Endpoint): number =>
      Number((this.suspectUntil.get(endpoint) ?? 0) > this.clock.monotonic());
    return endpoints.toSorted((a, b) => isSuspect(a) - isSuspect(b));
  }
}
