import { type Cancel, together } from "../../protocol/base/clock";
import type { Post } from "../../protocol/posts/post";
import { authorOf, canBeListed, changeOfTier, isSameAuthor, listedIn } from "../../protocol/posts/tiers";
import { attempt, type Log } from "../base/log";
import type { PostFeed } from "../posts/feed/post-feed";
import type { UserSettings } from "./user-settings";

interface Parts {
  settings: UserSettings;
  posts: PostFeed;
  log: Log;
}

/** Gives a handle that was typed into a tier its account's id, at the first post that shows it. */
export class TierIds {
  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { settings, posts } = this.parts;
    return together(
      posts.arrived.listen((post) => {
        for (const userId of settings.loaded.keys()) this.learn(userId, () => [post]);
      }),
      settings.changed.listen((userId) => this.learn(userId, () => posts.recent())),
    );
  }

  /** One at a time, since each save leads here again. */
  private learn(userId: string, posts: () => readonly Post[]): void {
    const { settings, log } = this.parts;
    const triage = settings.loaded.get(userId)?.feedTriage;
    const unknown = triage ? listedIn(triage).filter(({ id }) => !id) : [];
    if (unknown.length === 0) return;
    const author = posts()
      .map(({ user }) => authorOf(user))
      .find((seen) => seen.id && canBeListed(seen) && unknown.some((listed) => isSameAuthor(listed, seen)));
    if (!author) return;
    const saving = settings.change(userId, ({ feedTriage }) => {
      const listed = listedIn(feedTriage).find((one) => isSameAuthor(one, author));
      return { feedTriage: changeOfTier(feedTriage, author, listed?.tier ?? null) };
    });
    void attempt(log, "note a tiered author's id", saving);
  }
}
