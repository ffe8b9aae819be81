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
}

export interface PostSource {
  readonly health: SourceHealth;
  start(sink: PostSink): Cancel;
}

/** A missed post that is fetched within this time still counts as new. */
export const NEWS_MS = 10_000;
