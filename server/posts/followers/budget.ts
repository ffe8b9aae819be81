import type { CrawlsTable } from "../../store/tables/followers";
import { ENTRY_CENTS } from "./x-users";

const NOTHING_HELD = { held_cents: 0, held_for: null };

/** A request that was never answered may have been charged in full. */
export const writtenOff = (crawl: CrawlsTable): CrawlsTable => ({
  ...crawl,
  ...NOTHING_HELD,
  spent_cents: crawl.spent_cents + crawl.held_cents,
});

/** X charges for an entry once in a UTC day, so on that day the same request can be sent again for nothing more. */
export const readyFor = (crawl: CrawlsTable, request: string): CrawlsTable =>
  crawl.held_for === request ? crawl : writtenOff(crawl);

export const affordableEntries = ({ limit_cents, spent_cents }: CrawlsTable): number =>
  Math.floor((limit_cents - spent_cents) / ENTRY_CENTS);

export const holding = (crawl: CrawlsTable, request: string, entries: number): CrawlsTable => ({
  ...crawl,
  held_cents: entries * ENTRY_CENTS,
  held_for: request,
});

export const charged = (crawl: CrawlsTable, entries: number): CrawlsTable => ({
  ...crawl,
  ...NOTHING_HELD,
  spent_cents: crawl.spent_cents + entries * ENTRY_CENTS,
});
