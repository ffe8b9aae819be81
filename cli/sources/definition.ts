import type { z } from "zod";
import type { Clock } from "../../protocol/base/clock";
import type { Network, SourceName } from "../../protocol/posts/sources";
import type { Log } from "../../server/base/log";
import type { PostParts } from "../../server/posts/parts";
import type { PostSource } from "../../server/posts/sources/source";
import type { SourceLabel } from "../../server/posts/sources/source-health";
import type { SyncJob } from "../../server/posts/sources/sync-job";
import type { WatchList } from "../../server/posts/watch-list/watch-list";
import type { Watcher } from "../../server/posts/watch-list/watch-list-sync";
import type { Database } from "../../server/store/database";
import type { Environment } from "../settings/environment";
import type { Wired } from "../wiring/infrastructure";

export const CHECK_TIMEOUT_MS = 8_000;

export interface SourceNeeds {
  env: Environment;
  db: Database;
  clock: Clock;
  log: Log;
  list: WatchList;
  /** The X account that launches Believe coins, unless that is turned off. */
  launcher: string | null;
  isOn: (name: SourceName) => boolean;
}

export interface WiredSource extends Partial<Wired<Partial<Pick<PostParts, "postSpending" | "postWebhook">>>> {
  sources: PostSource[];
  watchers?: Watcher[];
  /** The job that turns a network's handles into ids. */
  lookups?: Partial<Record<Network, SyncJob>>;
}

/** One provider of posts: its settings, its checks for the doctor, and how it is built. */
export interface SourceDefinition {
  labels: SourceLabel[];
  settings: z.ZodObject;
  /** The setting without which it stays off. */
  key?: string;
  /** Resolves with what it found. It must read no post, which would cost money or take a running server's stream. */
  check(env: Environment, name: SourceName): string | Promise<string>;
  /** Called only if one of its sources is on. */
  wire(needs: SourceNeeds): WiredSource | Promise<WiredSource>;
}
