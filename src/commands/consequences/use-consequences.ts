import { useQuery } from "@tanstack/react-query";
import { useLayoutEffect, useRef } from "react";
import { sleep, systemClock } from "../../../protocol/base/clock";
import { messageOf } from "../../../protocol/base/errors";
import type { Change } from "../../../protocol/trading/automation";
import type { Consequence } from "../../../protocol/trading/consequence";
import { isPriceStop } from "../../../protocol/trading/levels";
import type { Level } from "../../../protocol/trading/strategy";
import { api } from "../../services/api";

const REFRESH_MS = 1_000;
const PROMPT_MS = 1_000;

export const fetchConsequences = (body: Change): Promise<Consequence[]> =>
  api("/automations/preview", { method: "POST", body, onlyReads: true, failure: "The server did not answer." });

/** For a key that acts at once if the answer holds no warning. Null if it fails or is late, so that no key acts late. */
export const promptly = <Reply>(request: Promise<Reply>): Promise<Reply | null> =>
  Promise.race([request.catch(() => null), sleep(systemClock, PROMPT_MS).then(() => null)]);

export const isStop = ({ id }: Level): boolean => isPriceStop(id);

/** A key for each thing that a person must see before the change is made. Figures that follow the price are left out. */
export function warningsIn(consequences: readonly Consequence[]): string[] {
  return consequences.flatMap(({ walletId, mint, armed, removed, loosened, sale, droppedSale, isPriceCurrent }) =>
    [
      sale && `sells ${Math.round(sale.percent)}`,
      droppedSale && "drops a sale",
      removed.some(isStop) && "removes a stop",
      loosened.length > 0 && "loosens a stop",
      armed.length > 0 && !isPriceCurrent && "old price",
    ].flatMap((warning) => (warning ? `${walletId} ${mint} ${warning}` : [])),
  );
}

/** Has neither until the server has been asked about exactly this change. */
export interface Answer {
  consequences?: Consequence[];
  failure?: string;
}

/** A failure is an answer too: it replaces the last good one, and stays on screen while the server is asked again. */
const answerTo = (change: Change): Promise<Answer> =>
  fetchConsequences(change).then(
    (consequences) => ({ consequences }),
    (error: unknown) => ({ failure: messageOf(error) }),
  );

const warningsOf = ({ consequences = [], failure }: Answer = {}): string[] =>
  failure === undefined ? warningsIn(consequences) : ["unanswered"];

interface ShownConsequences extends Answer {
  /** Asks afresh. False if there is a warning that was not on screen at the call: it is shown now, and the change waits. */
  wereShown: () => Promise<boolean>;
}

export function useConsequences(change: Change | undefined): ShownConsequences {
  const { data, refetch } = useQuery({
    queryKey: ["consequences", change],
    queryFn: () => change && answerTo(change),
    enabled: change !== undefined,
    refetchInterval: REFRESH_MS,
    staleTime: 0,
    gcTime: 0,
  });
  const subject = JSON.stringify(change);
  const current = useRef<string>(undefined);
  useLayoutEffect(() => {
    current.current = subject;
    return () => (current.current = undefined);
  }, [subject]);

  return {
    ...data,
    async wereShown() {
      if (!change) return true;
      const shown = warningsOf(data);
      const fresh = await refetch();
      // The form may have been edited or closed meanwhile.
      if (current.current !== subject) return false;
      return warningsOf(fresh.data).every((warning) => shown.includes(warning));
    },
  };
}
