import { obtain } from "../../../protocol/base/obtain";
import type { Post } from "../../../protocol/posts/post";
import { type Author, authorOf } from "../../../protocol/posts/tiers";
import { wordsIn } from "../../../protocol/text/marks";
import { ownPartOf, wordsOfPost } from "./occasions";
import type { ArmedRule } from "./rule-state";

/** A tier's authors change with its user's settings, so a rule on a tier is shown every post. */
const ANYONE = "";
const ANY_WORD = "";

const keysOfAuthor = ({ handle, id }: Author): string[] => [`@${handle.toLowerCase()}`, ...(id ? [`#${id}`] : [])];

function keysOf({ terms: { trigger, bindings } }: ArmedRule): string[] {
  if (trigger.on !== "posts") return [];
  return trigger.tiers.length > 0 ? [ANYONE] : bindings.authors.flatMap(keysOfAuthor);
}

/** A post must hold every word of a rule's phrases. The longest is likely to be the rarest. */
function wordOf({ terms: { trigger } }: ArmedRule): string {
  const words = trigger.on === "posts" ? trigger.phrases.flatMap((phrase) => wordsIn(phrase)) : [];
  return words.sort((a, b) => b.length - a.length)[0] ?? ANY_WORD;
}

/** The armed rules, indexed by author and then by word, so that a post does not wait for those that it cannot match. */
export class ArmedRules {
  readonly all = new Set<ArmedRule>();
  private readonly byAuthor = new Map<string, Map<string, Set<ArmedRule>>>();

  /** Call it after any change to a rule's status or its authors. */
  note(rule: ArmedRule): void {
    const isArmed = rule.row.status === "armed";
    const word = wordOf(rule);
    if (isArmed) this.all.add(rule);
    else this.all.delete(rule);
    for (const key of keysOf(rule)) {
      const byWord = obtain(this.byAuthor, key, () => new Map<string, Set<ArmedRule>>());
      const rules = obtain(byWord, word, () => new Set<ArmedRule>());
      if (isArmed) rules.add(rule);
      else rules.delete(rule);
      if (rules.size === 0) byWord.delete(word);
      if (byWord.size === 0) this.byAuthor.delete(key);
    }
  }

  /** Those that this post could match. */
  on(post: Post): Set<ArmedRule> {
    const found = new Set<ArmedRule>();
    for (const key of [...keysOfAuthor(authorOf(post.user)), ANYONE]) {
      const byWord = this.byAuthor.get(key);
      if (!byWord) continue;
      for (const word of [ANY_WORD, ...wordsOfPost(ownPartOf(post))])
        byWord.get(word)?.forEach((rule) => found.add(rule));
    }
    return found;
  }
}
