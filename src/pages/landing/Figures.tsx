import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Figures as Measured } from "../../../protocol/instance/instance";
import { send } from "../../services/http";
import { instanceQuery } from "../../services/queries";
import { Alert } from "../../ui/feedback/Alert";
import { age, compact, UNKNOWN } from "../../ui/display/format";
import * as css from "./Landing.css";

const REFETCH_MS = 5_000;
const TERMS = ["Posts monitored daily", "Response time", "Fee cashback", "Uptime"];

/** For each figure, its value and how it was measured. */
function describe(figures: Measured, nowMs: number, simulated: boolean): [amount: string, basis: string][] {
  const { postsPerDay, responseMs, cashbackPercent, platformFeePercent, uptimePercent, startedAt } = figures;
  return [
    [compact(postsPerDay), `${simulated ? "Simulated posts" : "Seen here"} in the last 24 hours`],
    [
      responseMs === null ? UNKNOWN : `${responseMs.toFixed(responseMs < 10 ? 1 : 0)} ms`,
      "Median of this server's API calls",
    ],
    [
      `${cashbackPercent}%`,
      platformFeePercent > 0 ? `Off the ${platformFeePercent}% fee, at once` : "Of any platform fee; none is set",
    ],
    [
      // Rounded down, so that 100% means no gap at all.
      uptimePercent === null ? UNKNOWN : `${Math.floor(uptimePercent * 10) / 10}%`,
      `${simulated ? "Practice net" : "Node"} link, over ${age(nowMs - Date.parse(startedAt))}`,
    ],
  ];
}

export function Figures(): ReactNode {
  const simulated = useQuery(instanceQuery).data?.mode === "practice";
  const { data, error, dataUpdatedAt } = useQuery({
    queryKey: ["figures"],
    queryFn: () => send<Measured>("/instance/figures"),
    refetchInterval: REFETCH_MS,
    retry: false,
  });
  const described = data && !error ? describe(data, dataUpdatedAt, simulated) : [];
  return (
    <>
      <dl className={css.figures} aria-busy={!data && !error}>
        {TERMS.map((term, index) => (
          <div key={term} className={css.figure}>
            <dt>{term}</dt>
            <dd className={css.amount}>{described[index]?.[0] ?? UNKNOWN}</dd>
            <dd className={css.basis}>{described[index]?.[1]}</dd>
          </div>
        ))}
      </dl>
      {error && <Alert title="This server's figures could not be loaded">{error.message}</Alert>}
    </>
  );
}
