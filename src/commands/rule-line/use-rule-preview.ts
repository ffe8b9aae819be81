import { useQuery } from "@tanstack/react-query";
import { nanoid } from "nanoid";
import { useMemo } from "react";
import { sleep, systemClock } from "../../../protocol/base/clock";
import type { RuleDraft, RulePreview, RuleRequest } from "../../../protocol/trading/rule";
import { previewRule } from "../../services/trading/rules";
import { useShownAt } from "../order-line/use-preview";

/** Longer than an order's, since the server goes through the last hour for each. */
const TYPING_PAUSE_MS = 120;
const REFRESH_MS = 5_000;

/** The preview of a rule that the server would arm. */
export type AcceptedPreview = Exclude<RulePreview, { refusal: unknown }>;

export interface ShownRule {
  preview: RulePreview | undefined;
  error: string | undefined;
  /** Arms exactly what is shown. Its id lasts as long as the draft does, so sending it again arms no second rule. */
  request: RuleRequest | undefined;
  wasShownAt: (pressedAt: number) => boolean;
}

/** The preview of exactly this draft, never of an earlier text or from a cache. */
export function useRulePreview(draft: RuleDraft | undefined): ShownRule {
  const subject = JSON.stringify(draft ?? null);
  const { id } = useMemo<{ subject: string; id: string }>(() => ({ subject, id: nanoid() }), [subject]);
  const { data, error } = useQuery({
    queryKey: ["rule preview", subject],
    async queryFn({ signal }) {
      await sleep(systemClock, TYPING_PAUSE_MS);
      signal.throwIfAborted();
      return draft && previewRule(draft);
    },
    enabled: draft !== undefined,
    refetchInterval: REFRESH_MS,
    staleTime: 0,
    gcTime: 0,
    retry: false,
  });
  const preview = draft && !error ? data : undefined;
  const accepted = preview && "walletId" in preview ? preview : undefined;
  const request = draft &&
    accepted && { ...draft, id, walletId: accepted.walletId, mostLamports: accepted.mostLamports };
  const wasShownAt = useShownAt(request && JSON.stringify([request, accepted.description]));
  return { preview, error: error?.message, request, wasShownAt };
}
