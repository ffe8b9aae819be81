import { z } from "zod";
import { Signal } from "../../../protocol/base/signal";
import { inChunks } from "../../base/queues";
import { SyncJob } from "../sources/sync-job";
import type { Watched } from "../watch-list/watch-list";
import { type WatchStatus, type Watcher, WATCHING } from "../watch-list/watch-list-sync";
import { OUR_TAG, type XAccount } from "./x-account";
import { type XApi, XError } from "./x-api";
import { xErrorsSchema } from "./x-schema";

/** New posts come first, since the rate limit may cut a run short. */
const EVENTS = ["post.create", "post.delete"];
const PAGE_SIZE = 1_000;
const IDS_PER_DELETION = 100;

const subscriptionSchema = z.object({
  subscription_id: z.string(),
  event_type: z.string(),
  filter: z.object({ user_id: z.string().optional() }).prefault({}),
  tag: z.string().nullish(),
});
type Subscription = z.infer<typeof subscriptionSchema>;
const pageSchema = z.object({
  data: z.array(subscriptionSchema).default([]),
  meta: z.object({ next_token: z.string().optional() }).prefault({}),
});
/** X's samples give `data` both as an object and as a list. */
const createdSchema = z.object({ data: z.unknown().optional(), errors: xErrorsSchema });
const deletedSchema = z.object({
  data: z.array(z.object({ subscription_id: z.string(), deleted: z.boolean() }).partial()).default([]),
});

const keyOf = (event: string, userId: string | null | undefined): string => `${event} ${userId ?? ""}`;
const keysOf = (subscriptions: Subscription[]): Set<string> =>
  new Set(subscriptions.map(({ event_type, filter }) => keyOf(event_type, filter.user_id)));

export async function listSubscriptions(api: XApi, signal?: AbortSignal): Promise<Subscription[]> {
  const subscriptions: Subscription[] = [];
  let page: string | undefined;
  do {
    const query = { max_results: PAGE_SIZE, pagination_token: page };
    const { data, meta } = await api.call("GET /2/activity/subscriptions", pageSchema, { query, signal });
    subscriptions.push(...data);
    page = data.length > 0 ? meta.next_token : undefined;
  } while (page !== undefined);
  return subscriptions;
}

/** Keeps the Activity API's subscriptions in step with the watch list. Those with another tag are never touched. */
export class XSubscriptions implements Watcher {
  readonly network = "x";
  readonly source = "x-activity";
  readonly job: SyncJob;
  /** A long list takes minutes to subscribe to, and the stream need not wait for all of it. */
  readonly grew = new Signal();
  /** Null until X has listed them. */
  private held: Set<string> | null = null;
  private setbacks = new Map<string, WatchStatus>();
  /** Kept from run to run, since a rate limit may end the next one before it asks again. */
  private readonly refusals = new Map<string, WatchStatus>();

  constructor(
    private readonly x: XAccount,
    private readonly limit: number,
  ) {
    this.job = new SyncJob("update the subscriptions at X", (signal) => this.sync(signal), x);
  }

  get areNone(): boolean {
    const isAsked = this.x.list.all("x").some(({ missing }) => missing === undefined);
    return !isAsked && this.held !== null && ![...this.held].some((key) => key.startsWith("post.create"));
  }

  statusOf({ account_id: id }: Watched): WatchStatus {
    const setback = this.setbacks.get(id ?? "") ?? this.refusals.get(id ?? "");
    if (id !== null && this.held?.has(keyOf("post.create", id)))
      return { ...WATCHING, reason: setback?.reason ?? null };
    return setback ?? { state: "pending", reason: this.job.problem };
  }

  private async sync(signal: AbortSignal): Promise<void> {
    const { api, list, userLookup } = this.x;
    await userLookup.idle();
    const all = await listSubscriptions(api, signal);
    const held = (this.held = keysOf(all));
    const userIds = this.place(
      list.all("x").flatMap(({ account_id }) => account_id ?? []),
      all.filter(({ tag }) => tag !== OUR_TAG),
    );

    const wanted = new Set(userIds.flatMap((id) => EVENTS.map((event) => keyOf(event, id))));
    const unwanted = all.filter((one) => one.tag === OUR_TAG && !wanted.has(keyOf(one.event_type, one.filter.user_id)));
    let kept = 0;
    for (const batch of inChunks(unwanted, IDS_PER_DELETION)) {
      const deleted = await this.unsubscribe(batch, signal);
      for (const key of keysOf(deleted)) held.delete(key);
      kept += batch.length - deleted.length;
    }
    const isWhole = (id: string): boolean => EVENTS.every((event) => held.has(keyOf(event, id)));
    for (const id of this.refusals.keys()) if (!userIds.includes(id) || isWhole(id)) this.refusals.delete(id);
    const refusedNow = new Set<string>();
    for (const event of EVENTS) {
      for (const id of userIds.filter((userId) => !held.has(keyOf(event, userId)) && !refusedNow.has(userId))) {
        const refusal = await this.subscribe(event, id, signal);
        if (refusal === null) {
          held.add(keyOf(event, id));
          this.refusals.delete(id);
        } else {
          refusedNow.add(id);
          this.refusals.set(id, { state: "failed", reason: `The Activity API refused it. ${refusal}` });
        }
        this.grew.emit();
      }
    }
    if (kept > 0) throw new Error(`X did not delete ${kept} of the subscriptions that are no longer wanted.`);
  }

  /** The accounts that there is room for. Each takes a subscription to its posts and one to its deletions. */
  private place(userIds: string[], theirs: Subscription[]): string[] {
    const given = keysOf(theirs);
    const reason = `The Activity API's ${this.limit} subscriptions are all in use. Each account takes two.`;
    let room = this.limit - theirs.length;
    this.setbacks = new Map();
    return [...new Set(userIds)].filter((id) => {
      const needed = EVENTS.filter((event) => !given.has(keyOf(event, id))).length;
      if (needed <= room) room -= needed;
      else this.setbacks.set(id, { state: "over-limit", reason });
      return !this.setbacks.has(id);
    });
  }

  /** Resolves with those that X deleted. */
  private async unsubscribe(batch: Subscription[], signal: AbortSignal): Promise<Subscription[]> {
    const query = { ids: batch.map(({ subscription_id }) => subscription_id).join() };
    const { data } = await this.x.api.call("DELETE /2/activity/subscriptions", deletedSchema, { query, signal });
    return batch.filter((one) =>
      data.some(({ subscription_id: id, deleted }) => deleted && id === one.subscription_id),
    );
  }

  /** Resolves with X's reason if it refuses this one subscription. */
  private async subscribe(event: string, userId: string, signal: AbortSignal): Promise<string | null> {
    const body = { event_type: event, filter: { user_id: userId }, tag: OUR_TAG };
    try {
      const { data, errors } = await this.x.api.call("POST /2/activity/subscriptions", createdSchema, { body, signal });
      return data ? null : `X said: ${errors[0]?.title ?? "nothing"}.`;
    } catch (error) {
      if (error instanceof XError && error.trouble === "refused") return error.message;
      throw error;
    }
  }
}
