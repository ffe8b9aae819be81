import type { Cancel, Clock } from "../../../protocol/base/clock";
import { backOffMs } from "../../../protocol/base/back-off";
import type { Log } from "../../base/log";
import { isoTime } from "../../store/database";
import type { CrawlsTable } from "../../store/tables/followers";
import { type XApi, XError } from "../x/x-api";
import { affordableEntries, charged, holding, readyFor, writtenOff } from "./budget";
import { afterLookUp, afterPage, fromTheStart, unreadable } from "./progress";
import type { Change, Chosen, FollowerRecords } from "./records";
import { ENTRIES_PER_PAGE, lookUp, PROFILES_PER_CALL, readFollowing } from "./x-users";

const RETRY_MS = { first: 5_000, most: 320_000 };
const LIMIT_REACHED = "The confirmed limit is reached.";
const PLACE_LOST = "X no longer knows the place in a list, so that list must be read from its start.";

/** One call to X. Its highest possible cost is reserved before it is sent. */
interface Request {
  crawl: number;
  accounts: [Chosen, ...Chosen[]];
  size: number;
  /** The cost reserved by an earlier attempt that got no answer. */
  heldBefore: Pick<CrawlsTable, "held_cents" | "held_for">;
}

interface Answer extends Change {
  /** How many entries X charged for, and how many of the quoted entries are now done. */
  paid: number;
  read: number;
}

interface Parts {
  records: FollowerRecords;
  x: XApi;
  clock: Clock;
  log: Log;
  /** Runs changes one at a time. The lock is never held while waiting for X. */
  inTurn: <Result>(change: () => Promise<Result>) => Promise<Result>;
}

export const ended = (crawl: CrawlsTable, state: "stopped" | "finished", reason: string | null): CrawlsTable => ({
  ...writtenOff(crawl),
  state,
  reason,
  wait_until: null,
});

/** Works through the running crawl, one request at a time. All of its progress is in the records. */
export class Crawler {
  private readonly stopping = new AbortController();
  private cancelWait: Cancel | undefined;
  private busy = false;
  private failures = 0;
  /** One bad handle makes X refuse the whole lookup. Halving the batch isolates it. */
  private profilesPerCall = PROFILES_PER_CALL;

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    this.wake();
    return () => {
      this.stopping.abort();
      this.cancelWait?.();
    };
  }

  wake(): void {
    const { records, clock } = this.parts;
    if (this.busy || this.stopping.signal.aborted || records.crawl?.state !== "running") return;
    const waitMs = Date.parse(records.crawl.wait_until ?? "") - clock.now();
    this.runAfter(waitMs > 0 ? waitMs : 0);
  }

  private runAfter(delayMs: number): void {
    this.cancelWait?.();
    if (!this.stopping.signal.aborted) this.cancelWait = this.parts.clock.after(delayMs, () => void this.run());
  }

  private async run(): Promise<void> {
    this.busy = true;
    try {
      await this.step();
      this.busy = false;
      this.wake();
    } catch (error) {
      this.busy = false;
      if (this.stopping.signal.aborted) return;
      this.parts.log.error({ err: error }, "could not store the crawl's progress");
      this.runAfter(this.nextWaitMs());
    }
  }

  private nextWaitMs(): number {
    return backOffMs(RETRY_MS, this.failures++, this.parts.clock.jitter());
  }

  private async step(): Promise<void> {
    const { inTurn } = this.parts;
    const request = await inTurn(() => this.prepare());
    if (!request) return;
    const outcome = await this.send(request).catch((error: unknown) => {
      if (error instanceof XError) return error;
      throw error;
    });
    if (this.stopping.signal.aborted) return;
    await inTurn(() => this.record(request, outcome));
  }

  private async prepare(): Promise<Request | undefined> {
    const { records, clock } = this.parts;
    if (records.crawl?.state !== "running") return undefined;
    const { step } = records.crawl;
    // In the same order after a restart, so that an unanswered request is the first to be sent again.
    const [first, ...others] = records.inState(step === "profiles" ? "new" : "ready").sort(byKey);
    if (!first) return this.end(ended(records.crawl, "finished", null));

    const batch = step === "profiles" ? others.slice(0, this.profilesPerCall - 1) : [];
    const what = [first, ...batch].map(({ key }) => key).join();
    const name = `${isoTime(clock.now()).slice(0, 10)} ${what} ${first.next_token ?? ""}`;
    const crawl = readyFor(records.crawl, name);
    const size = Math.min(step === "profiles" ? batch.length + 1 : ENTRIES_PER_PAGE, affordableEntries(crawl));
    if (size < 1) return this.end(ended(crawl, "stopped", LIMIT_REACHED));
    await records.save({ crawl: holding(crawl, name, size) });
    const heldBefore = { held_cents: crawl.held_cents, held_for: crawl.held_for };
    return { crawl: crawl.number, accounts: [first, ...batch.slice(0, size - 1)], size, heldBefore };
  }

  private async end(crawl: CrawlsTable): Promise<undefined> {
    await this.parts.records.save({ crawl });
  }

  private async send({ accounts, size }: Request): Promise<Answer> {
    const { x, clock } = this.parts;
    const [first] = accounts;
    if (first.state === "ready" && first.profile) {
      const wanted = { id: first.profile.id, token: first.next_token, size };
      const page = await readFollowing(x, wanted, this.stopping.signal);
      return { ...afterPage(first, page, isoTime(clock.now())), paid: page.ids.length, read: page.ids.length };
    }
    const handles = accounts.map(({ handle }) => handle);
    const found = await lookUp(x, handles, this.stopping.signal);
    this.profilesPerCall = Math.min(this.profilesPerCall * 2, PROFILES_PER_CALL);
    return {
      accounts: accounts.map((account, at) => afterLookUp(account, found[at] ?? {}, isoTime(clock.now()))),
      paid: found.filter(({ profile }) => profile).length,
      read: accounts.length,
    };
  }

  private async record(request: Request, outcome: Answer | XError): Promise<void> {
    const { records } = this.parts;
    if (!records.crawl) return;
    const change = outcome instanceof XError ? this.afterFailure(request, records.crawl, outcome) : outcome;
    // While X was answering, the operator may have removed an account, or ended the crawl.
    const stillChosen = new Set(request.accounts.filter((one) => records.accounts.get(one.key) === one).map(keyOf));
    const isOpen = records.crawl.number === request.crawl && records.crawl.held_for !== null;
    await records.save({
      accounts: change.accounts?.filter(({ key }) => stillChosen.has(key)),
      page: change.page && stillChosen.has(change.page.account) ? change.page : undefined,
      crawl: !isOpen ? undefined : outcome instanceof XError ? change.crawl : afterAnswer(records.crawl, outcome),
    });
    if (!(outcome instanceof XError)) this.failures = 0;
  }

  private afterFailure({ accounts, heldBefore }: Request, asSent: CrawlsTable, error: XError): Change {
    const { trouble, status, waitMs, message: reason } = error;
    const mayHaveCharged = trouble === "network" || status === 200;
    const crawl = mayHaveCharged ? asSent : { ...asSent, ...heldBefore };
    const [first] = accounts;
    if (status === 400 && accounts.length > 1) {
      this.profilesPerCall = Math.floor(accounts.length / 2);
      return { crawl };
    }
    if (status === 400 && first.state === "new" && first.handle.length > 15)
      return { crawl, accounts: [unreadable(first, "X has no handle this long.")] };
    if (status === 400 && first.next_token !== null)
      return { crawl: ended(crawl, "stopped", PLACE_LOST), accounts: [fromTheStart(first, "ready")] };
    if (status === 404 && first.state === "ready") return { crawl, accounts: [unreadable(first, reason)] };
    if (trouble === "token" || trouble === "credit" || trouble === "refused")
      return { crawl: { ...crawl, state: "paused", reason, wait_until: null } };
    const wait_until = isoTime(this.parts.clock.now() + (waitMs ?? this.nextWaitMs()));
    return { crawl: { ...crawl, reason: crawl.state === "running" ? reason : null, wait_until } };
  }
}

const keyOf = ({ key }: Chosen): string => key;
const byKey = (a: Chosen, b: Chosen): number => (a.key < b.key ? -1 : 1);

function afterAnswer(crawl: CrawlsTable, { paid, read }: Answer): CrawlsTable {
  return { ...charged(crawl, paid), entries_read: crawl.entries_read + read, reason: null, wait_until: null };
}
