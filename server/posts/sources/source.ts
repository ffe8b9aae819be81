import type { Cancel } from "../../../protocol/base/clock";
import type { Post } from "../../../protocol/posts/post";
import type { Basics } from "../../base/basics";
import type { SourceHealth } from "./source-health";

export type SourceBasics = Pick<Basics, "clock" | "log">;

export interface Delivery {
  /** From before the source was listening, and so no longer news. */
  missed?: boolean;
  /** May lack media, or the end of a long text. */
  partial?: boolean;
}

/** Receives a source's posts. It removes duplicates itself. */
export interface PostSink {
  add(posts: Post[], delivery?: Delivery): void;
  remove(ids: string[]): void;
  get(id: string): Post | undefined;
  isPartial(id: string): boolean;
  /** Something waits for this post's deletion, though no source may have brought it since the start. */
  isAwaited(id: string): boolean;
}

export interface AwaitedPost {
  id: string;
  /** A time by which it is known to have existed. */
  seenAt: number;
}

/** Asks a network whether posts are still there. */
export interface DeletionCheck {
  covers(id: string): boolean;
  /** Only those that are surely gone. Its errors are sentences for a user. */
  goneAmong(posts: AwaitedPost[], signal: AbortSignal): Promise<string[]>;
}

export interface PostSource {
  readonly health: SourceHealth;
  readonly deletionCheck?: DeletionCheck;
  start(sink: PostSink): Cancel;
}

/** A missed post that is fetched within this time still counts as new. */
export const NEWS_MS = 10_000;
