import type { Cancel, Clock } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import {
  type Confirmation,
  type Crawl,
  type FollowersReport,
  MOST_SMART_ACCOUNTS,
  type SmartAccount,
} from "../../../protocol/posts/followers";
import { distinctHandles } from "../../../protocol/posts/handles";
import type { SmartFollower } from "../../../protocol/posts/post";
import type { Log } from "../../base/log";
import { SerialQueues } from "../../base/queues";
import { isoTime } from "../../store/database";
import type { CrawlsTable } from "../../store/tables/followers";
import type { XApi } from "../x/x-api";
import { Crawler, ended } from "./crawler";
import { chosen, fromTheStart } from "./progress";
import { quoteFor } from "./quote";
import type { Chosen, FollowerRecords } from "./records";

const NO_TOKEN = "Smart followers are read from X. Set X_BEARER_TOKEN, and start Mintwire again.";

function toAccount({ handle, state, reason, profile, entries_read, read_at }: Chosen): SmartAccount {
  const name = profile?.name ?? null;
  const following = profile?.following ?? null;
  return { handle, state, reason, name, following, read: entries_read, readAt: read_at };
}

const toCrawl = (crawl: CrawlsTable): Crawl => ({
  step: crawl.step,
  state: crawl.state,
  reason: crawl.reason,
  waitUntil: crawl.state === "running" ? crawl.wait_until : null,
  entriesRead: crawl.entries_read,
  entriesQuoted: crawl.entries_quoted,
  spentCents: crawl.spent_cents,
  limitCents: crawl.limit_cents,
});

/** Says who follows an author, and takes the operator's commands for the index. Only `confirm` spends money. */
export class SmartFollowers {
  private readonly turns = new SerialQueues();
  private readonly crawler: Crawler | undefined;

  constructor(
    private readonly records: FollowerRecords,
    x: XApi | undefined,
    private readonly clock: Clock,
    log: Log,
  ) {
    this.crawler = x && new Crawler({ records, x, clock, log, inTurn: (change) => this.inTurn(change) });
  }

  start(): Cancel {
    return this.crawler?.start() ?? (() => undefined);
  }

  /** The chosen accounts that follow this X user, or null where the index cannot tell. */
  of(xUserId: string): SmartFollower[] | null {
    const found = this.records.index.of(xUserId);
    return found.length > 0 || this.records.coverage === "complete" ? found : null;
  }

  /** Changes when a crawl stops or the chosen accounts change, and not with every page that a crawl reads. */
  edition(): string {
    const { coverage, accounts, crawl } = this.records;
    return [coverage, accounts.size, crawl?.number, crawl?.state].join();
  }

  report(): FollowersReport {
    const { records } = this;
    const crawl = records.crawl && toCrawl(records.crawl);
    return {
      canCrawl: this.crawler !== undefined,
      index: records.coverage,
      authors: records.index.authors,
      accounts: [...records.accounts.values()].sort((a, b) => (a.key < b.key ? -1 : 1)).map(toAccount),
      quote: this.openCrawl() ? null : quoteFor(records),
      crawl: crawl?.state === "running" && !this.crawler ? { ...crawl, reason: NO_TOKEN } : (crawl ?? null),
    };
  }

  add(handles: string[]): Promise<{ added: number; already: number }> {
    return this.inTurn(async () => {
      const given = distinctHandles(handles).map(chosen);
      const accounts = given.filter(({ key }) => !this.records.accounts.has(key));
      const room = MOST_SMART_ACCOUNTS - this.records.accounts.size;
      if (accounts.length > room)
        throw new Refusal("watched.limit", `There is room for ${room} more of ${MOST_SMART_ACCOUNTS} smart accounts.`);
      await this.records.save({ accounts });
      return { added: accounts.length, already: given.length - accounts.length };
    });
  }

  remove(handles: string[]): Promise<{ removed: number }> {
    return this.inTurn(async () => {
      const keys = distinctHandles(handles).map((handle) => handle.toLowerCase());
      const removed = keys.filter((key) => this.records.accounts.has(key));
      await this.records.save({ removed });
      return { removed: removed.length };
    });
  }

  /** Marks every finished list as due again. The index stays in use, and nothing is spent. */
  expire(): Promise<void> {
    return this.inTurn(async () => {
      this.requireNoCrawl();
      const settled = [...this.records.inState("done"), ...this.records.inState("unreadable")];
      await this.records.save({ accounts: settled.map((account) => fromTheStart(account, "new")) });
    });
  }

  confirm({ quoteId, limitCents }: Confirmation): Promise<void> {
    return this.changeCrawl(() => {
      if (!this.crawler) throw new Refusal("source.off", NO_TOKEN);
      this.requireNoCrawl();
      const quote = quoteFor(this.records);
      if (quote?.id !== quoteId)
        throw new Refusal("crawl.conflict", "The work has changed since it was priced. Check the cost again.");
      return {
        number: (this.records.crawl?.number ?? 0) + 1,
        step: quote.step,
        state: "running",
        reason: null,
        wait_until: null,
        started_at: isoTime(this.clock.now()),
        entries_quoted: quote.entries,
        entries_read: 0,
        limit_cents: limitCents,
        spent_cents: 0,
        held_cents: 0,
        held_for: null,
      };
    });
  }

  pause(): Promise<void> {
    return this.changeCrawl(() => ({ ...this.requireCrawl(), state: "paused", reason: null }));
  }

  resume(): Promise<void> {
    return this.changeCrawl(() => ({ ...this.requireCrawl(), state: "running", reason: null }));
  }

  /** Gives up what is left of the confirmed limit. What has been read is kept. */
  cancel(): Promise<void> {
    return this.changeCrawl(() => ended(this.requireCrawl(), "stopped", null));
  }

  private inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
    return this.turns.run("records", change);
  }

  private changeCrawl(next: () => CrawlsTable): Promise<void> {
    return this.inTurn(async () => {
      await this.records.save({ crawl: next() });
      this.crawler?.wake();
    });
  }

  private openCrawl(): CrawlsTable | undefined {
    const { crawl } = this.records;
    return crawl?.state === "running" || crawl?.state === "paused" ? crawl : undefined;
  }

  private requireCrawl(): CrawlsTable {
    const crawl = this.openCrawl();
    if (!crawl) throw new Refusal("crawl.conflict", "No crawl is under way.");
    return crawl;
  }

  private requireNoCrawl(): void {
    if (this.openCrawl()) throw new Refusal("crawl.conflict", "A crawl is under way. Let it finish, or cancel it.");
  }
}
