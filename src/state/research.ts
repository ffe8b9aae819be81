import type { Comparison, ComparisonRequest, Replay, ReplayRequest } from "../../protocol/research/replay";
import { value } from "../ui/value";

export const RESEARCH_VIEWS = ["authors", "replay", "skipped", "compare"] as const;
type ResearchView = (typeof RESEARCH_VIEWS)[number];

/** A question for the recordings, and how far its answer has come. */
export type Run<Request, Answer> = { request: Request } & (
  | { status: "unasked" | "running" | "cancelled"; answer?: undefined }
  | { status: "failed"; error: string; answer?: undefined }
  | { status: "done"; answer: Answer }
);

export const researchView$ = value<ResearchView>("authors");
export const replay$ = value<Run<ReplayRequest, Replay> | null>(null);
export const comparison$ = value<Run<ComparisonRequest, Comparison> | null>(null);

export const isResearching = (): boolean => [replay$, comparison$].some((run$) => run$.get()?.status === "running");
