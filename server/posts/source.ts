import type { Cancel } from "../../protocol/clock";
import type { LinkState } from "../../protocol/instance";
import type { Post } from "../../protocol/post";

export interface PostSource {
  readonly state: LinkState;
  /** `missed` marks posts from before the source was listening, which are no longer news. */
  start(deliver: (posts: Post[], missed: boolean) => void): Cancel;
}
