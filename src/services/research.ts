import { messageOf } from "../../protocol/base/errors";
import type { ComparisonRequest, ReplayRequest } from "../../protocol/research/replay";
import { focusPane } from "../state/layout/focus";
import { comparison$, isResearching, replay$, researchView$, type Run } from "../state/research";
import type { Value } from "../ui/value";
import { api } from "./api";

/** Going through a month of recordings can take minutes. */
export const RESEARCH_TIMEOUT_MS = 30 * 60_000;

/** A new run waits for this, which could otherwise overtake it and cancel it too. */
let cancelling: Promise<unknown> | undefined;

function giveUp<Request, Answer>(run$: Value<Run<Request, Answer> | null>): void {
  const run = run$.peek();
  if (run?.status === "running") run$.set({ request: run.request, status: "cancelled" });
}

function giveUpBoth(): void {
  giveUp(replay$);
  giveUp(comparison$);
}

async function ask<Request, Answer>(
  run$: Value<Run<Request, Answer> | null>,
  view: "replay" | "compare",
  request: Request,
): Promise<void> {
  // The server runs one at a time for each user.
  giveUpBoth();
  const running = { request, status: "running" } as const;
  run$.set(running);
  researchView$.set(view);
  focusPane("research");
  await cancelling;
  if (run$.peek() !== running) return;
  const ended = await api<Answer>(`/research/${view}`, {
    method: "POST",
    body: request,
    onlyReads: true,
    timeoutMs: RESEARCH_TIMEOUT_MS,
  }).then(
    (answer) => ({ status: "done", answer }) as const,
    (error: unknown) => ({ status: "failed", error: messageOf(error) }) as const,
  );
  if (run$.peek() === running) run$.set({ request, ...ended });
}

export function startReplay(request: ReplayRequest): void {
  comparison$.set(null);
  void ask(replay$, "replay", request);
}

export const startComparison = (request: ComparisonRequest): void => void ask(comparison$, "compare", request);

export function cancelResearch(): void {
  if (!isResearching()) return;
  giveUpBoth();
  // If this is lost, the server only finishes work that nobody waits for.
  cancelling = api("/research/replay", { method: "DELETE", failure: "" }).catch(() => undefined);
}
