import { when } from "@legendapp/state";
import { messageOf } from "../../../protocol/base/errors";
import type { Rule } from "../../../protocol/trading/rule";
import { ApiError } from "../../services/http";
import { endRule } from "../../services/trading/rules";
import { automation$ } from "../../state/trading/automation";
import { ruleById } from "../../state/trading/rules";
import { toast } from "../../ui/toasts/toast";
import { value } from "../../ui/value";

/** A post's rule that this tab has asked for, and that the server has not listed yet. */
interface Arming {
  id: string;
  postId: string;
  /** Settles once the server has answered, either way. */
  answered: Promise<unknown>;
}

/** What the key arms a post for. A rule that was written to wait longer is not ended by a stray Esc. */
const BRIEF_MS = 60_000;

export const arming$ = value<readonly Arming[]>([]);

const isOnPost = ({ postId, status }: Rule): boolean => postId !== null && status === "armed";
export const isBrief = ({ createdAt, expiresAt }: Rule): boolean =>
  Date.parse(expiresAt) - Date.parse(createdAt) <= BRIEF_MS;

export const ruleOnPost = (postId: string): Rule | undefined =>
  automation$.pick(({ rules }) => rules.find((rule) => isOnPost(rule) && rule.postId === postId));

export const isArming = (postId: string): boolean => arming$.get().some((one) => one.postId === postId);

/** The ids of the rules that Esc ends. */
export function brieflyArmed(): string[] {
  const live = automation$.get();
  const listed = "data" in live ? live.data.rules.filter((rule) => isOnPost(rule) && isBrief(rule)) : [];
  // While the server is away, nothing else would say that a rule's minute is over.
  const waiting = listed.filter(({ expiresAt }) => live.status === "fresh" || Date.parse(expiresAt) > Date.now());
  return [...new Set([...waiting, ...arming$.get()].map(({ id }) => id))];
}

const forget = (id: string): void => arming$.set(arming$.peek().filter((one) => one.id !== id));

/** The post counts as armed from the key press, so that a second press arms nothing and Esc already works. */
export function noteArming(id: string, postId: string, sent: Promise<unknown>): void {
  const answered = sent.then(
    () => void when(() => ruleById(id) !== undefined).then(() => forget(id)),
    () => forget(id),
  );
  arming$.set([...arming$.peek(), { id, postId, answered }]);
}

export async function disarm(id: string): Promise<void> {
  await arming$.peek().find((one) => one.id === id)?.answered;
  try {
    const { buying, mints } = await endRule(id);
    forget(id);
    if (buying + mints.length === 0) toast.success("Post disarmed", { id: "disarmed" });
    else toast.warning("Too late to disarm", { description: "Its buy had already been sent. See Orders." });
  } catch (error) {
    const wasNeverArmed = error instanceof ApiError && error.code === "rule.unknown";
    if (!wasNeverArmed) toast.error("The post was not disarmed", { description: messageOf(error) });
  }
}
