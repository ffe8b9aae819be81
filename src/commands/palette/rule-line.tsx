import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { messageOf } from "../../../protocol/base/errors";
import { distinctHandles } from "../../../protocol/posts/handles";
import { parseRule } from "../../../protocol/trading/line/rule";
import { type Fault, wordsOf } from "../../../protocol/trading/line/words";
import type { Rule, RuleRequest } from "../../../protocol/trading/rule";
import { walletNameOf } from "../../services/trading/order-text";
import { watchedQuery } from "../../services/watched";
import { settingsOrDefaults, wallets$ } from "../../state/account";
import { feed } from "../../state/feed";
import { followedWallets$ } from "../../state/followed";
import { openOverlay } from "../../ui/dialogs/overlay";
import { toast } from "../../ui/toasts/toast";
import { LineFault } from "../order-line/OrderPreview";
import { armAndTell } from "../rule-line/arm";
import { ArmRuleDialog } from "../rule-line/ArmRuleDialog";
import { completeRule, type RuleNames } from "../rule-line/complete-rule";
import { draftOf } from "../rule-line/draft";
import { ruleExamples } from "../rule-line/examples";
import { canReplay, replayLine } from "../rule-line/replay-line";
import { RulePreview } from "../rule-line/RulePreview";
import { useRulePreview } from "../rule-line/use-rule-preview";
import { isOneWord } from "../rule-line/one-word";
import { completionEntry } from "./order-entries";
import type { Entry } from "./Picker";
import { closeThen, type Session } from "./session";

function useRuleNames(enabled: boolean): RuleNames {
  const watched = useQuery({ ...watchedQuery, enabled }).data ?? [];
  const settings = useValue(settingsOrDefaults);
  const followed = useValue(() => followedWallets$.get()) ?? [];
  // Those who have posted lately come first. Some post through the webhook, and are on no list.
  const handles = enabled
    ? [
        ...feed.all().map(({ user }) => user.screen_name),
        ...watched.flatMap(({ handle, state, automatic }) => (state === "unknown" || automatic ? [] : handle)),
      ]
    : [];
  return { authors: distinctHandles(handles).filter(isOneWord), followed, wallets: wallets$.peek(), settings };
}

/** The palette stays open until the server has answered, so that a failure loses no line and Enter can try again. */
function useArming(shownId: string | undefined): { isArming: boolean; arm: (request: RuleRequest) => void } {
  const [isArming, setArming] = useState(false);
  const onScreen = useRef(shownId);
  useEffect(() => {
    onScreen.current = shownId;
    return () => void (onScreen.current = undefined);
  }, [shownId]);
  async function arm(request: RuleRequest): Promise<void> {
    setArming(true);
    try {
      await armAndTell(request);
      if (onScreen.current === request.id) closeThen(() => undefined);
    } catch (error) {
      toast.error("Rule not armed", { description: messageOf(error) });
    } finally {
      setArming(false);
    }
  }
  return { isArming, arm: (request) => void (isArming || arm(request)) };
}

function exampleEntries({ authors }: RuleNames, { setText }: Session): Entry[] {
  return ruleExamples(authors[0]).map(([line, meaning]) => ({
    id: meaning,
    group: "Examples",
    title: line,
    detail: meaning,
    run: () => setText(`${line} `),
  }));
}

interface RuleSession extends Session {
  /** The rule that the line was taken from. */
  edited: Rule | undefined;
  /** Opens the palette again as it is now. */
  reopen: () => void;
}

/** What the palette shows for a line that begins with "when". It is given no text for any other. */
export function useRuleLine(
  text: string | undefined,
  session: RuleSession,
): { state: string; entries: Entry[]; preview: ReactNode } | undefined {
  const names = useRuleNames(text !== undefined);
  const parsed = text === undefined ? undefined : parseRule(text);
  const draft = parsed?.rule && draftOf(text ?? "", parsed.rule, session.edited);
  const shown = useRulePreview(draft);
  const { isArming, arm } = useArming(shown.request?.id);
  if (text === undefined) return undefined;

  const completions = completeRule(text, names).map((completion) => completionEntry(completion, session));
  const marked = (fault: Fault): ReactNode => (
    <LineFault
      line={text}
      outcome={{ state: "wrong", fault }}
      completable={completions.length > 0 && fault.word.end === text.length}
    />
  );
  if (parsed?.fault) {
    const examples = wordsOf(text).length === 1 ? exampleEntries(names, session) : [];
    return { state: "wrong", entries: [...examples, ...completions], preview: marked(parsed.fault) };
  }

  const { preview, error, request, wasShownAt } = shown;
  const accepted = preview && "walletId" in preview ? preview : undefined;
  const refusal = preview && "refusal" in preview ? preview.refusal : undefined;
  const replaced = draft?.replaces === undefined ? undefined : session.edited;
  const onCancel = (): void => closeThen(session.reopen);
  const verb = replaced ? "Replace the rule" : "Arm this rule";
  const entry: Entry = {
    id: "rule.arm",
    group: "Rule",
    title: accepted ? `${verb} on ${walletNameOf(accepted)}${accepted.paper ? "" : "…"}` : verb,
    detail: isArming
      ? "arming…"
      : accepted
        ? undefined
        : (refusal ?? error)
          ? "cannot be armed"
          : "waiting for the preview…",
    bindings: accepted ? ["enter"] : [],
    dimmed: !accepted,
    run(pressedAt) {
      if (!accepted || !request || !wasShownAt(pressedAt)) return;
      if (accepted.paper) return arm(request);
      const props = { request, preview: accepted, replaced, onCancel };
      closeThen(() => openOverlay(<ArmRuleDialog {...props} arm={armAndTell} />));
    },
  };
  const replay: Entry = {
    id: "rule.replay",
    group: "Rule",
    title: "Replay this rule",
    detail: "over the recorded posts",
    run: () => draft && closeThen(() => replayLine(draft)),
  };
  return {
    state: "ready",
    entries: [entry, ...(canReplay(text) ? [replay] : []), ...completions],
    preview: refusal?.word ? (
      marked({
        message: refusal.error,
        word: { ...refusal.word, text: text.slice(refusal.word.start, refusal.word.end) },
      })
    ) : (
      <RulePreview shown={shown} replaced={replaced} />
    ),
  };
}
