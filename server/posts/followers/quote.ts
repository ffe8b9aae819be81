import { createHash } from "node:crypto";
import type { Quote } from "../../../protocol/posts/followers";
import type { Chosen, FollowerRecords } from "./records";
import { ENTRY_CENTS } from "./x-users";

const GROWTH = 0.02;
/** An estimate of what is left of a list that is longer than its profile said. */
const OVERRUN_ENTRIES = 100;

function entriesLeft({ profile, entries_read }: Chosen): number {
  const left = (profile?.following ?? 0) - entries_read;
  return left > 0 ? left : OVERRUN_ENTRIES;
}

/** The price of the next step. Lists are priced only once every account's profile has said how long its list is. */
export function quoteFor(records: FollowerRecords): Quote | null {
  const step = records.inState("new").length > 0 ? "profiles" : "lists";
  const accounts = records.inState(step === "profiles" ? "new" : "ready");
  if (accounts.length === 0) return null;
  const entries = step === "profiles" ? accounts.length : accounts.reduce((all, one) => all + entriesLeft(one), 0);
  const work = [records.crawl?.number, step, entries, accounts.map(({ key }) => key).sort()];
  return {
    id: createHash("sha256").update(JSON.stringify(work)).digest("base64url").slice(0, 16),
    step,
    accounts: accounts.length,
    entries,
    costCents: entries * ENTRY_CENTS,
    suggestedLimitCents: (entries + (step === "lists" ? Math.ceil(entries * GROWTH) : 0)) * ENTRY_CENTS,
  };
}
