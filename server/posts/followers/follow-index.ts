import type { FollowersReport } from "../../../protocol/posts/followers";
import type { SmartFollower } from "../../../protocol/posts/post";

/** The following lists, inverted: for each X user, the chosen accounts that follow them. */
export class FollowIndex {
  private readonly followers = new Map<string, string[]>();

  constructor(private readonly profileOf: (account: string) => SmartFollower | undefined) {}

  get authors(): number {
    return this.followers.size;
  }

  add(account: string, ids: readonly string[]): void {
    for (const id of ids) {
      const accounts = this.followers.get(id);
      if (!accounts) this.followers.set(id, [account]);
      else if (!accounts.includes(account)) accounts.push(account);
    }
  }

  remove(account: string, ids: readonly string[]): void {
    for (const id of ids) {
      const left = this.followers.get(id)?.filter((other) => other !== account) ?? [];
      if (left.length > 0) this.followers.set(id, left);
      else this.followers.delete(id);
    }
  }

  /** The best known first. An account that was chosen under an old handle and a new one counts once. */
  of(xUserId: string): SmartFollower[] {
    const profiles = this.followers.get(xUserId)?.flatMap((account) => this.profileOf(account) ?? []) ?? [];
    const distinct = new Map(profiles.map((profile) => [profile.id, profile]));
    return [...distinct.values()].sort((a, b) => b.followers - a.followers);
  }
}

interface Progress {
  reason: string | null;
  entries_read: number;
  read_at: string | null;
}

/** A list that X refuses can never be read, so the index counts as complete without it. */
export function coverageOf(accounts: readonly Progress[]): FollowersReport["index"] {
  const readable = accounts.filter(({ reason }) => reason === null);
  if (!readable.some(({ read_at, entries_read }) => read_at !== null || entries_read > 0)) return "none";
  return readable.every(({ read_at }) => read_at !== null) ? "complete" : "partial";
}
