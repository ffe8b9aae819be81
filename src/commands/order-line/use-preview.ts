import { useQuery } from "@tanstack/react-query";
import { useLayoutEffect, useRef } from "react";
import { sleep, systemClock } from "../../../protocol/base/clock";
import { messageOf } from "../../../protocol/base/errors";
import type { Consequence } from "../../../protocol/trading/consequence";
import type { Preview, WalletPreview } from "../../../protocol/trading/order";
import type { ExitLevels } from "../../../protocol/trading/strategy";
import { api } from "../../services/api";
import { postBehind } from "../../state/trading/target";
import { fetchConsequences, warningsIn } from "../consequences/use-consequences";
import type { Leg, Plan } from "./plan";
import { termsOf } from "./terms";

const TYPING_PAUSE_MS = 40;
const REFRESH_MS = 1_000;

/** What the server says that the line would do in one wallet. A change of levels has only consequences. */
export interface LegPreview extends WalletPreview {
  consequences: Consequence[];
}

export interface ShownPreview {
  /** One for each of the plan's legs, in their order. */
  previews: LegPreview[] | undefined;
  error: string | undefined;
  /** Whether a key pressed at this time came after the preview appeared. */
  wasShownAt: (pressedAt: number) => boolean;
}

async function previewLevels({ wallet, position }: Leg, levels: ExitLevels): Promise<LegPreview> {
  const walletId = wallet.id;
  if (!position) return { walletId, consequences: [], error: "It holds none of this coin." };
  try {
    return { walletId, consequences: await fetchConsequences({ type: "levels", positionId: position.id, levels }) };
  } catch (error) {
    return { walletId, consequences: [], error: messageOf(error) };
  }
}

export async function fetchPreviews({ order, coin, legs }: Plan): Promise<LegPreview[]> {
  if (order.side === "exits") return Promise.all(legs.map((leg) => previewLevels(leg, order.exits)));
  const query = Object.entries(order.restsAt ?? {}).map(([name, figure]) => `?${name}=${encodeURIComponent(figure)}`);
  const ask = <Reply>(path: string, body: object): Promise<Reply> =>
    api(path + query.join(), { method: "POST", body, onlyReads: true, failure: "The order could not be previewed." });
  // The buy will carry its post, on which "Post deleted" depends.
  const postId = order.side === "buy" ? postBehind(coin.mint)?.id_str : undefined;
  const request = { tradeId: "preview", tokenAddress: coin.mint, postId, ...termsOf(order) };
  const walletId = legs[0].wallet.id;
  const previews =
    legs.length === 1
      ? [{ walletId, preview: await ask<Preview>("/orders/preview", { ...request, walletId }) }]
      : await ask<WalletPreview[]>("/orders/preview/wallets", {
          order: request,
          walletIds: legs.map(({ wallet }) => wallet.id),
        });
  return previews.map((one) => ({ ...one, consequences: one.preview?.consequences ?? [] }));
}

/** Why a leg is not sent. A resting order is checked when it triggers, and one wallet's freezable coin has its own confirmation. */
export function whyNotSent({ order, legs }: Plan, { preview, error }: LegPreview): string | undefined {
  if (!preview?.refusal) return error;
  const freezable = preview.refusal.code === "coin.freezable";
  const isRefused = order.restsAt ? freezable : !freezable || legs.length > 1;
  return isRefused ? preview.refusal.error : undefined;
}

/** Of the legs that will be sent. */
export const consequencesOf = (plan: Plan, previews: readonly LegPreview[]): Consequence[] =>
  previews.flatMap((one) => (whyNotSent(plan, one) && previews.length > 1 ? [] : one.consequences));

function subjectOf({ order, coin, legs }: Plan): unknown[] {
  const terms = order.side === "exits" ? order.exits : termsOf(order);
  return [coin.mint, terms, order.restsAt, legs.map(({ wallet, position }) => [wallet.id, position?.balanceRaw])];
}

/** Tells whether a key was pressed after `shown` last changed. While it is undefined, no key was. */
export function useShownAt(shown: string | undefined): (pressedAt: number) => boolean {
  const shownAt = useRef(Infinity);
  useLayoutEffect(() => {
    shownAt.current = shown ? performance.now() : Infinity;
  }, [shown]);
  return (pressedAt) => pressedAt >= shownAt.current;
}

/** The preview of exactly this plan, never of an earlier text or from a cache. */
export function usePreview(plan: Plan | undefined): ShownPreview {
  const subject = JSON.stringify(plan ? subjectOf(plan) : null);
  const { data, error } = useQuery({
    queryKey: ["preview", subject],
    async queryFn({ signal }) {
      await sleep(systemClock, TYPING_PAUSE_MS);
      signal.throwIfAborted();
      return plan && fetchPreviews(plan);
    },
    enabled: plan !== undefined,
    refetchInterval: REFRESH_MS,
    staleTime: 0,
    gcTime: 0,
    retry: false,
  });
  const previews = plan && !error ? data : undefined;
  // A warning that has only just appeared must be seen too, and so must a wallet that has only just joined in.
  const shown =
    plan &&
    previews &&
    [subject, previews.map((one) => !whyNotSent(plan, one)), warningsIn(consequencesOf(plan, previews))].join();
  return { previews, error: error?.message, wasShownAt: useShownAt(shown) };
}
