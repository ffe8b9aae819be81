import { LRUCache } from "lru-cache";
import { messageOf } from "../../../protocol/base/errors";
import { sameHandle } from "../../../protocol/posts/handles";
import { growingTo } from "../../base/cache-limit";
import { HOUR_MS } from "../../base/durations";
import { inChunks } from "../../base/queues";
import type { SourceBasics } from "../sources/source";
import { SyncJob } from "../sources/sync-job";
import { awaitsLookup, type Found, type Watched, type WatchList } from "../watch-list/watch-list";
import { type BlueskyApi, PROFILES_PER_CALL } from "./bluesky-api";
import type { BlueskyProfile } from "./bluesky-schema";

const PROFILES_KEPT = 12_000;
const FRESH_MS = 6 * HOUR_MS;
const MOST_WAITING = 500;
/** The pause after a failure, so that an API that is down is not called for every post. */
const REST_MS = 5_000;

type Answer = (profile: BlueskyProfile | undefined) => void;

/** Jetstream names an author by DID alone. This finds the handle and the follower count, and keeps them a while. */
export class BlueskyProfiles {
  private readonly known = new LRUCache<string, { profile: BlueskyProfile; at: number }>(growingTo(PROFILES_KEPT));
  private readonly waiting = new Map<string, { answer: Answer; promise: Promise<BlueskyProfile | undefined> }>();
  private isAsking = false;
  private restUntil = 0;

  constructor(
    private readonly api: BlueskyApi,
    private readonly basics: SourceBasics,
  ) {}

  /** Returns a stale profile too, and refreshes it for next time. */
  cached(did: string, signal: AbortSignal): BlueskyProfile | undefined {
    const entry = this.known.get(did);
    if (entry && this.basics.clock.monotonic() - entry.at > FRESH_MS) void this.fetch(did, signal);
    return entry?.profile;
  }

  /** Never rejects. Those asked for while a call is in flight share the next one. */
  fetch(did: string, signal: AbortSignal): Promise<BlueskyProfile | undefined> {
    const asked = this.waiting.get(did);
    if (asked) return asked.promise;
    if (this.waiting.size >= MOST_WAITING || this.basics.clock.monotonic() < this.restUntil)
      return Promise.resolve(undefined);
    let answer: Answer = () => undefined;
    const promise = new Promise<BlueskyProfile | undefined>((resolve) => (answer = resolve));
    this.waiting.set(did, { answer, promise });
    if (!this.isAsking) void this.askForAll(signal);
    return promise;
  }

  forget(did: string): void {
    this.known.delete(did);
  }

  /** Finds each watched handle's DID, once. */
  lookupFor(list: WatchList): SyncJob {
    const findAll = async (signal: AbortSignal): Promise<void> => {
      for (const accounts of inChunks(list.all("bluesky").filter(awaitsLookup), PROFILES_PER_CALL)) {
        const profiles = await this.ask(
          accounts.map(({ handle }) => handle.toLowerCase()),
          signal,
        );
        await list.noteLookups(accounts.map((account) => [account, resultFor(account, profiles)]));
      }
    };
    return new SyncJob("look up accounts on Bluesky", findAll, this.basics);
  }

  private async askForAll(signal: AbortSignal): Promise<void> {
    const { clock, log } = this.basics;
    this.isAsking = true;
    while (this.waiting.size > 0) {
      const dids = [...this.waiting.keys()].slice(0, PROFILES_PER_CALL);
      try {
        if (clock.monotonic() >= this.restUntil) await this.ask(dids, signal);
      } catch (error) {
        this.restUntil = clock.monotonic() + REST_MS;
        if (!signal.aborted) log.warn({ cause: messageOf(error) }, "could not look up authors on Bluesky");
      }
      for (const did of dids) {
        this.waiting.get(did)?.answer(this.known.get(did)?.profile);
        this.waiting.delete(did);
      }
    }
    this.isAsking = false;
  }

  private async ask(actors: string[], signal: AbortSignal): Promise<BlueskyProfile[]> {
    const profiles = await this.api.profiles(actors, signal);
    for (const profile of profiles) this.known.set(profile.did, { profile, at: this.basics.clock.monotonic() });
    return profiles;
  }
}

function resultFor({ handle }: Watched, profiles: BlueskyProfile[]): Found | string {
  const profile = profiles.find((other) => sameHandle(other.handle, handle) || sameHandle(other.did, handle));
  if (!profile) return "Bluesky has no account with this handle.";
  const { did, displayName, followersCount = null } = profile;
  return { account_id: did, name: displayName || profile.handle, followers: followersCount };
}
