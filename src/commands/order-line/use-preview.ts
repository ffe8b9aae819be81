import { useQuery } from "@tanstack/react-query";
import { useLayoutEffect, useRef } from "react";
import { sleep, systemClock } from "../../../protocol/base/clock";
import type { Preview } from "../../../protocol/trading/order";
import { api } from "../../services/api";
import { warningsIn } from "../consequences/use-consequences";
import type { Plan } from "./plan";
import { termsOf } from "./send";

const TYPING_PAUSE_MS = 40;
const REFRESH_MS = 1_000;

export interface ShownPreview {
  preview: Preview | undefined;
  error: string | undefined;
  /** Whether a key pressed at this time came after the preview appeared. */
  wasShownAt: (pressedAt: number) => boolean;
}

const bodyOf = (plan: Plan): object => ({
  tradeId: "preview",
  tokenAddress: plan.coin.mint,
  walletId: plan.wallet.id,
  ...termsOf(plan),
});

export function fetchPreview(plan: Plan): Promise<Preview> {
  const { marketCapUsd } = plan.order;
  const path = `/orders/preview${marketCapUsd === undefined ? "" : `?marketCapUsd=${marketCapUsd}`}`;
  return api<Preview>(path, {
    method: "POST",
    body: bodyOf(plan),
    onlyReads: true,
    failure: "The order could not be previewed.",
  });
}

/** The preview of exactly this plan, never of an earlier text or from a cache. */
export function usePreview(plan: Plan | undefined): ShownPreview {
  const subject = JSON.stringify([plan && bodyOf(plan), plan?.order.marketCapUsd, plan?.position?.balanceRaw]);
  const { data, error } = useQuery({
    queryKey: ["preview", subject],
    async queryFn({ signal }) {
      await sleep(systemClock, TYPING_PAUSE_MS);
      signal.throwIfAborted();
      return plan && fetchPreview(plan);
    },
    enabled: plan !== undefined,
    refetchInterval: REFRESH_MS,
    staleTime: 0,
    gcTime: 0,
    retry: false,
  });
  const preview = plan && !error ? data : undefined;
  // A warning that has only just appeared must be seen too.
  const shown = preview && subject + warningsIn(preview.consequences ?? []).join();
  const shownAt = useRef(Infinity);
  useLayoutEffect(() => {
    shownAt.current = shown ? performance.now() : Infinity;
  }, [shown]);
  return { preview, error: error?.message, wasShownAt: (pressedAt) => pressedAt >= shownAt.current };
}

/** A resting order is checked when it triggers, and a freezable coin has its own confirmation. */
export function isRefused({ order }: Plan, { refusal }: Preview): boolean {
  if (refusal === null) return false;
  const freezable = refusal.code === "coin.freezable";
  return order.marketCapUsd === undefined ? !freezable : freezable;
}
