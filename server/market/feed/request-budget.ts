import type { Cancel, Clock } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { Rpc, type RpcTransport } from "../../chain/rpc";

/**
 * Most urgent first: a launch; what a user is waiting for; an unknown curve, which may be a launch; a followed coin's
 * trades; the rest of a list; coins off screen.
 */
const URGENCIES = ["launch", "asked", "curve", "followed", "listed", "unseen"] as const;
export type Urgency = (typeof URGENCIES)[number];

const BURST_SECONDS = 2;
/** Work from this urgency down leaves so many requests unspent, so that a backlog never makes a buy's read wait. */
const BACKGROUND = { from: URGENCIES.indexOf("followed"), leaves: 2 };
const MOST_WAITING = 200;

/** Holds the market's requests to a rate, so that they never use up the allowance that orders need. */
export class RequestBudget {
  readonly rpc: Record<Urgency, Rpc>;
  private readonly waiting = URGENCIES.map(() => [] as { cost: number; go: () => void }[]);
  private credit: number;
  private creditedAt: number;
  private cancelWake: Cancel | undefined;
  private stopped = false;

  constructor(
    readonly perSecond: number,
    transport: RpcTransport,
    private readonly clock: Clock,
    accountLimit?: () => number,
  ) {
    this.credit = perSecond * BURST_SECONDS;
    this.creditedAt = clock.monotonic();
    const at = (urgency: Urgency): Rpc => {
      const paced: RpcTransport = (method, params) => this.admit(urgency).then(() => transport(method, params));
      return new Rpc(paced, [paced], accountLimit);
    };
    this.rpc = {
      launch: at("launch"),
      asked: at("asked"),
      curve: at("curve"),
      followed: at("followed"),
      listed: at("listed"),
      unseen: at("unseen"),
    };
  }

  start(): Cancel {
    return () => {
      this.cancelWake?.();
      this.stopped = true;
    };
  }

  /** Resolves when that many requests may be made. */
  admit(urgency: Urgency, cost = 1): Promise<void> {
    const queue = this.waiting[URGENCIES.indexOf(urgency)] ?? [];
    if (queue.length >= MOST_WAITING) {
      return Promise.reject(new Refusal("chain.unavailable", "Too many requests are waiting for the Solana node."));
    }
    return new Promise((go) => {
      queue.push({ cost, go });
      if (!this.stopped) this.release();
    });
  }

  private release(): void {
    const now = this.clock.monotonic();
    const earned = (Math.max(0, now - this.creditedAt) / 1_000) * this.perSecond;
    [this.credit, this.creditedAt] = [Math.min(this.perSecond * BURST_SECONDS, this.credit + earned), now];
    this.cancelWake?.();
    for (const [rank, queue] of this.waiting.entries()) {
      for (let next = queue[0]; next; next = queue[0]) {
        const wanted = rank < BACKGROUND.from ? 1 : next.cost + BACKGROUND.leaves;
        const lacking = Math.min(wanted, this.perSecond * BURST_SECONDS) - this.credit;
        if (lacking > 0) {
          this.cancelWake = this.clock.after(Math.ceil((lacking / this.perSecond) * 1_000), () => this.release());
          return;
        }
        this.credit -= next.cost;
        queue.shift();
        next.go();
      }
    }
  }
}
