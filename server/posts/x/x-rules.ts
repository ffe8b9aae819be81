import { z } from "zod";
import { SyncJob } from "../sources/sync-job";
import type { Watched } from "../watch-list/watch-list";
import { type WatchStatus, type Watcher, WATCHING } from "../watch-list/watch-list-sync";
import { OUR_TAG, type XAccount } from "./x-account";
import type { XApi } from "./x-api";
import { packTerms } from "./x-catch-up";
import { xErrorsSchema } from "./x-schema";
import { fitsX } from "./x-users";

const LONGEST_RULE = 1_024;
/** A rule with less room than this is full. */
const LONGEST_TERM = " OR from:".length + 20;

const ruleSchema = z.object({ id: z.string(), value: z.string(), tag: z.string().optional() });
type Rule = z.infer<typeof ruleSchema>;
const replySchema = z.object({
  data: z.array(ruleSchema).default([]),
  errors: xErrorsSchema,
  meta: z
    .object({
      next_token: z.string().optional(),
      summary: z.object({ not_created: z.number(), not_deleted: z.number() }).partial().prefault({}),
    })
    .prefault({}),
});

const isOurs = ({ tag }: Rule): boolean => tag === OUR_TAG;
const termsOf = ({ value }: { value: string }): string[] => value.split(" OR ");
const termFor = ({ account_id, handle }: Watched): string => `from:${account_id ?? handle.toLowerCase()}`;

export async function listRules(api: XApi, signal?: AbortSignal): Promise<Rule[]> {
  const rules: Rule[] = [];
  let page: string | undefined;
  do {
    const query = { pagination_token: page };
    const { data, meta } = await api.call("GET /2/tweets/search/stream/rules", replySchema, { query, signal });
    rules.push(...data);
    page = data.length > 0 ? meta.next_token : undefined;
  } while (page !== undefined);
  return rules;
}

/** Plans which of our rules to drop and add, to fit as many terms as possible into `room` rules. */
function plan(ours: Rule[], wanted: ReadonlySet<string>, room: number): { drop: Rule[]; add: string[] } {
  const lacking = (rules: Rule[]): string[] => {
    const held = new Set(rules.flatMap(termsOf));
    return [...wanted].filter((term) => !held.has(term));
  };
  let kept = ours.filter((rule) => termsOf(rule).every((term) => wanted.has(term)));
  // Fill rules that have room first, or accounts added one at a time would each take a whole rule.
  if (lacking(kept).length > 0) kept = kept.filter(({ value }) => value.length + LONGEST_TERM > LONGEST_RULE);
  const packed = packTerms(lacking(kept), LONGEST_RULE).slice(0, Math.max(0, room - kept.length));
  return {
    drop: ours.filter((rule) => !kept.includes(rule) && !packed.includes(rule.value)),
    add: packed.filter((value) => !ours.some((rule) => rule.value === value)),
  };
}

/** Keeps the filtered stream's rules in step with the watch list. Rules with another tag are never touched. */
export class XRules implements Watcher {
  readonly network = "x";
  readonly source = "x-stream";
  readonly job: SyncJob;
  /** Null until X has listed them. */
  private rules: Rule[] | null = null;
  private carried = new Set<string>();
  private leftOut = new Set<string>();

  constructor(
    private readonly x: XAccount,
    private readonly limit: number,
  ) {
    this.job = new SyncJob("update the rules of X's stream", (signal) => this.sync(signal), x);
  }

  get areNone(): boolean {
    return this.rules?.length === 0 && this.job.problem === null;
  }

  /** What the rules match, in pieces that a search can take. */
  searchTerms(): string[] {
    return (this.rules ?? []).flatMap((rule) => (isOurs(rule) ? termsOf(rule) : `(${rule.value})`));
  }

  statusOf(account: Watched): WatchStatus {
    const term = termFor(account);
    if (this.carried.has(term)) return WATCHING;
    if (!this.leftOut.has(term)) return { state: "pending", reason: this.job.problem };
    return { state: "over-limit", reason: `The filtered stream's ${this.limit} rules are all in use.` };
  }

  private async sync(signal: AbortSignal): Promise<void> {
    const { api, list, userLookup } = this.x;
    await userLookup.idle();
    this.rules = await listRules(api, signal);
    const ours = this.rules.filter(isOurs);
    const theirs = this.rules.filter((rule) => !isOurs(rule));
    // Use the handle until its id has been looked up.
    const accounts = list.all("x").filter((account) => account.account_id ?? (!account.missing && fitsX(account)));
    const wanted = new Set(accounts.map(termFor));
    // X refuses a rule that is the same as another, whatever their tags.
    const covered = theirs.flatMap((rule) =>
      termsOf(rule).every((term) => /^from:\w+$/.test(term)) ? termsOf(rule) : [],
    );
    for (const term of covered) wanted.delete(term);

    const { drop, add } = plan(ours, wanted, this.limit - theirs.length);
    const noteCarried = (): void => {
      this.carried = new Set([...covered, ...(this.rules ?? []).filter(isOurs).flatMap(termsOf)]);
    };
    noteCarried();
    try {
      // Add before deleting, so that no account is unwatched in between.
      const hasRoom = this.rules.length + add.length <= this.limit;
      if (hasRoom) await this.add(add, signal);
      await this.drop(drop, signal);
      if (!hasRoom) await this.add(add, signal);
    } finally {
      noteCarried();
    }
    this.leftOut = new Set([...wanted].filter((term) => !this.carried.has(term)));
  }

  private async add(values: string[], signal: AbortSignal): Promise<void> {
    if (values.length === 0) return;
    const { data, errors, meta } = await this.change({ add: values.map((value) => ({ value, tag: OUR_TAG })) }, signal);
    this.rules?.push(...data);
    if (meta.summary.not_created || data.length < values.length)
      throw new Error(`X refused a rule: ${errors[0]?.title ?? "no reason given"}.`);
  }

  private async drop(rules: Rule[], signal: AbortSignal): Promise<void> {
    if (rules.length === 0) return;
    const { errors, meta } = await this.change({ delete: { ids: rules.map(({ id }) => id) } }, signal);
    if (meta.summary.not_deleted) throw new Error(`X kept a rule: ${errors[0]?.title ?? "no reason given"}.`);
    this.rules = this.rules?.filter((rule) => !rules.includes(rule)) ?? null;
  }

  private change(body: object, signal: AbortSignal): Promise<z.infer<typeof replySchema>> {
    return this.x.api.call("POST /2/tweets/search/stream/rules", replySchema, { body, signal });
  }
}
