import type { Clock } from "../../../protocol/base/clock";
import { backOffMs } from "../../../protocol/base/back-off";
import { type CallHint, MOST_ACCOUNTS_PER_CALL, type RpcTransport } from "../rpc";
import { CallRate } from "./call-rate";
import { isLimited, NodeError, notOffered, rateLimited, senseless, TooManyAccounts } from "./node-error";
import { SendQueue } from "./send-queue";

/** One kind of call's failures in a row. */
interface FailureStreak {
  cause: NodeError;
  method: string;
  params: unknown[];
  count: number;
  since: number;
  lastAt: number;
  restUntil: number;
  /** Another kind of call has succeeded since the streak began. */
  alone: boolean;
}

/** The kind of call under which used-up credits and a bad key are reported. */
export const EVERY_CALL = "*";
/** Exits cannot be priced, signed or settled without these calls, so they are never paused for long. */
const VITAL = ["getMultipleAccounts", "getLatestBlockhash", "getSignatureStatuses", "getEpochInfo", "getTransaction"];
const LIMITED_REST_MS = { first: 200, most: 1_000 };
const REFUSED_REST_MS = { first: 500, mostIfVital: 5_000, most: 60_000 };
/** How soon a refused call that nothing has needed since is retried, to see whether the node accepts it again. */
const PROBE_MS = { first: 5_000, most: 120_000 };
/** A passing fault is reported only while it keeps happening. */
const PERSISTENT = { count: 3, forMs: 4_000, forgottenMs: 60_000 };
/** Common limits on accounts per call, tried in turn when a node does not state its own. */
const ACCOUNT_LIMITS = [50, 20, 10, 5, 4, 3, 2, 1];
const ACCOUNT_LIMIT_KEPT_MS = 600_000;

const lasts = ({ kind }: NodeError): boolean => kind !== "failed" && kind !== "limited";
/** A provider may report "out of credits" for one separately metered method, so other calls must be failing too. */
const stopsEveryCall = ({ cause: { kind }, alone }: FailureStreak): boolean =>
  !alone && (kind === "credits" || kind === "denied");

/** A history search counts as its own kind of call, since a node with no history still serves recent statuses. */
function kindOf(method: string, [, options]: unknown[]): string {
  const searches = (options as { searchTransactionHistory?: boolean } | undefined)?.searchTransactionHistory;
  return searches ? `${method} in history` : method;
}

function restMs({ cause, method, count }: Omit<FailureStreak, "restUntil">, jitter: number): number {
  if (cause.kind === "failed") return 0;
  if (cause.kind === "limited") return cause.retryAfterMs ?? backOffMs(LIMITED_REST_MS, count - 1, jitter);
  const most = VITAL.includes(method) ? REFUSED_REST_MS.mostIfVital : REFUSED_REST_MS.most;
  return backOffMs({ first: REFUSED_REST_MS.first, most }, count - 1, jitter);
}

/**
 * One node, and the limits that we have learnt about it. A call that it would surely refuse is refused here, at no
 * cost.
 */
export class Endpoint {
  private readonly streaks = new Map<string, FailureStreak>();
  private readonly rate: CallRate;
  private readonly sends: SendQueue;
  private accountLimit = { most: MOST_ACCOUNTS_PER_CALL, at: 0 };

  constructor(
    private readonly transport: RpcTransport,
    private readonly clock: Clock,
  ) {
    this.rate = new CallRate(clock);
    this.sends = new SendQueue((params) => this.exchange("sendTransaction", params), clock);
  }

  get mostAccounts(): number {
    const { most, at } = this.accountLimit;
    return this.clock.monotonic() - at < ACCOUNT_LIMIT_KEPT_MS ? most : MOST_ACCOUNTS_PER_CALL;
  }

  /** The errors with which the node refuses or keeps failing, by kind of call. */
  errors(): Map<string, NodeError> {
    const now = this.clock.monotonic();
    const matters = ({ cause, method, count, since, lastAt }: FailureStreak): boolean => {
      const recent = now - lastAt < PERSISTENT.forgottenMs;
      if (lasts(cause)) return recent || method !== "sendTransaction";
      return recent && count >= PERSISTENT.count && lastAt - since >= PERSISTENT.forMs;
    };
    const reported = ([kind, streak]: [string, FailureStreak]): [string, NodeError] => {
      if (stopsEveryCall(streak)) return [EVERY_CALL, streak.cause];
      return [kind, stopsEveryCall({ ...streak, alone: false }) ? notOffered(streak.method) : streak.cause];
    };
    return new Map([...this.streaks].filter(([, streak]) => matters(streak)).map(reported));
  }

  /** A send is never paused by earlier failures, because an exit cannot wait. */
  send(params: unknown[], hint?: CallHint): Promise<unknown> {
    return this.sends.send(params, hint);
  }

  /** `share` is how much of the node's calls a second this caller may fill. */
  async read(method: string, params: unknown[], share: number, hint?: CallHint): Promise<unknown> {
    const now = this.clock.monotonic();
    const { cause, restUntil = 0 } = this.streaks.get(kindOf(method, params)) ?? {};
    if (cause && restUntil > now) throw lasts(cause) ? cause : rateLimited(restUntil - now);
    const accounts = method === "getMultipleAccounts" ? (params[0] as unknown[]).length : 0;
    if (accounts > this.mostAccounts) throw new TooManyAccounts(this.mostAccounts);
    const waitMs = this.rate.waitMs(share);
    if (waitMs > 0) throw rateLimited(waitMs);

    const startedAt = this.rate.begin();
    try {
      return await this.exchange(method, params, hint);
    } catch (error) {
      // Providers limit searches apart from everything else.
      if (isLimited(error) && method !== "getProgramAccounts") this.rate.refused(startedAt);
      throw error instanceof TooManyAccounts ? this.learnAccountLimit(accounts, error.most) : error;
    }
  }

  /** Retries refused calls that nothing has needed since. */
  probe(): void {
    const now = this.clock.monotonic();
    for (const streak of this.streaks.values()) {
      const { cause, method, params, count, lastAt } = streak;
      const due = now >= Math.max(streak.restUntil, lastAt + backOffMs(PROBE_MS, count - 1));
      if (!due || !lasts(cause) || method === "sendTransaction") continue;
      this.read(method, params, 1).catch(() => undefined);
      streak.restUntil = now + PROBE_MS.first;
    }
  }

  private async exchange(method: string, params: unknown[], hint?: CallHint): Promise<unknown> {
    const kind = kindOf(method, params);
    const askedAt = this.clock.monotonic();
    try {
      const result = await this.transport(method, params);
      if (hint?.fits?.(result) === false) throw senseless(method);
      this.noteSuccess(kind, askedAt);
      return result;
    } catch (error) {
      if (!(error instanceof NodeError)) this.streaks.delete(kind);
      else if (error.kind !== "tooLarge") this.noteFailure(error, method, params, askedAt);
      throw error;
    }
  }

  private noteSuccess(kind: string, askedAt: number): void {
    const ended = this.streaks.get(kind);
    this.streaks.delete(kind);
    for (const [other, streak] of this.streaks) {
      if (ended && stopsEveryCall(ended) && stopsEveryCall(streak)) this.streaks.delete(other);
      else streak.alone ||= askedAt > streak.lastAt && stopsEveryCall(streak);
    }
  }

  private noteFailure(cause: NodeError, method: string, params: unknown[], askedAt: number): void {
    const kind = kindOf(method, params);
    const lastAt = this.clock.monotonic();
    const earlier = this.streaks.get(kind);
    const goesOn = earlier && (lasts(earlier.cause) || lastAt - earlier.lastAt < PERSISTENT.forgottenMs);
    const { count = 0, since = lastAt, alone = false } = goesOn ? earlier : {};
    // Calls that were under way together are one failure.
    const again = !goesOn || askedAt > earlier.lastAt;
    const streak = { cause, method, params, count: count + Number(again), since, lastAt, alone };
    this.streaks.set(kind, { ...streak, restUntil: lastAt + restMs(streak, this.clock.jitter()) });
  }

  private learnAccountLimit(asked: number, stated = asked): NodeError {
    const most = stated < asked ? stated : ACCOUNT_LIMITS.find((limit) => limit < asked);
    const at = this.clock.monotonic();
    // If the node refuses even one account, the number of accounts is not the problem.
    this.accountLimit = { most: most ? Math.min(most, this.mostAccounts) : MOST_ACCOUNTS_PER_CALL, at };
    if (most) return new TooManyAccounts(this.mostAccounts);
    const cause = new NodeError("The Solana node will not read accounts.");
    this.noteFailure(cause, "getMultipleAccounts", [], at);
    return cause;
  }
}
