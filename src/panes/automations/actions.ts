import type { Override, RestingOrder, RestingRequest } from "../../../protocol/trading/automation";
import { messageOf } from "../../../protocol/base/errors";
import { api } from "../../services/api";
import { countRules } from "../../state/trading/rules";
import { toast } from "../../ui/toasts/toast";
import { conditionText, restingText } from "./labels";
import { onPaper, wallets$ } from "../../state/account";

export async function overrideExits(positionId: string, body: Override): Promise<void> {
  const failure = "Failed to save the exits";
  await api(`/positions/${encodeURIComponent(positionId)}/exits`, { method: "PUT", body, failure });
  toast.success("Exits saved");
}

export async function placeResting(body: RestingRequest): Promise<void> {
  const failure = "Failed to place the order";
  const order = await api<RestingOrder>("/automations/resting", { method: "POST", body, failure });
  toast.success("Resting order placed", { description: `${restingText(order)} when ${conditionText(order)}` });
}

export async function cancelResting(order: RestingOrder): Promise<void> {
  const failure = "Failed to cancel the order";
  await api(`/automations/resting/${encodeURIComponent(order.id)}`, { method: "DELETE", failure });
  toast.success("Resting order cancelled", { description: restingText(order) });
}

/** Someone who tries the command out on paper must learn that it does not stop there. */
export function panicPrompt(): string {
  const reachesMoney = onPaper() && wallets$.get()?.some(({ paper }) => !paper);
  const prompt = "Halt buys, pause every rule, cancel every resting order and sell everything in every wallet.";
  return reachesMoney ? `Real wallets too, not only paper. ${prompt}` : prompt;
}

export const PANIC_FAILURE = "Panic failed";

export async function panic(): Promise<void> {
  await api("/automations/panic", { method: "POST", failure: "The server did not answer. Check your positions." });
  toast.info("Panic: selling everything", { description: "Buying is halted until you resume it." });
}

export const RESUME_FAILURE = "Error resuming";

/** Resuming buys resumes no rule. */
export function pausedRulesText(): string | undefined {
  const paused = countRules(({ status }) => status === "paused");
  if (paused === 0) return undefined;
  return `${paused === 1 ? "Your paused rule stays" : "Your paused rules stay"} paused. Resume each in Automations.`;
}

export async function resume(): Promise<void> {
  await api("/automations/resume", { method: "POST", failure: "Failed to resume buying" });
  toast.success("Buying resumed", { description: pausedRulesText() });
}

/** For an action with no dialog to tell of its failure. */
export function report(failure: string, action: Promise<void>): void {
  action.catch((error: unknown) => toast.error(failure, { description: messageOf(error) }));
}
