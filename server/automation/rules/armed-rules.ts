import { obtain } from "../../../protocol/base/obtain";
import type { Author } from "../../../protocol/posts/tiers";
import type { ArmedRule } from "./rule-state";

/** A tier's authors change with its user's settings, so a rule on a tier is shown every post. */
const ANYONE = "";

const keysOfAuthor = ({ handle, id }: Author): string[] => [`@${handle.toLowerCase()}`, ...(id ? [`#${id}`] : [])];

function keysOf({ terms: { trigger, bindings } }: ArmedRule): string[] {
  if (trigger.on !== "posts") return [];
  return trigger.tiers.length > 0 ? [ANYONE] : bindings.authors.flatMap(keysOfAuthor);
}

/** The armed rules, indexed by author, so that a post does not wait for those on other authors. */
export class ArmedRules {
  readonly all = new Set<ArmedRule>();
  private readonly byAuthor = new Map<string, Set<ArmedRule>>();

  /** Call it after any change to a rule's status or its authors. */
  note(rule: ArmedRule): void {
    const isArmed = rule.row.status === "armed";
    if (isArmed) this.all.add(rule);
    else this.all.delete(rule);
    for (const key of keysOf(rule)) {
      const rules = obtain(this.byAuthor, key, () => new Set<ArmedRule>());
      if (isArmed) rules.add(rule);
      else rules.delete(rule);
      if (rules.size === 0) this.byAuthor.delete(key);
    }
  }

  /** Those that a post by this author could match. */
  on(author: Author): Set<ArmedRule> {
    return new Set([...keysOfAuthor(author), ANYONE].flatMap((key) => [...(this.byAuthor.get(key) ?? [])]));
  }
}
