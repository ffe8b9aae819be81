import { settingsOrDefaults } from "../../state/account";
import { openOverlay } from "../../ui/dialogs/overlay";
import { plain } from "../../ui/display/format";
import { SaveLine } from "../keymap/SaveLine";
import { complete, type Completion } from "../order-line/complete";
import type { Known, Outcome, Plan } from "../order-line/plan";
import { sendPlan } from "../order-line/send";
import { describePlan } from "../order-line/terms";
import { type ShownPreview, whyNotSent } from "../order-line/use-preview";
import type { Entry } from "./Picker";
import { closeThen, type Session } from "./session";
import { describeCoin } from "./item-entries";

export function planEntries(text: string, plan: Plan, { previews, error, wasShownAt }: ShownPreview): Entry[] {
  const sendable = previews?.some((one) => !whyNotSent(plan, one)) ?? false;
  return [
    {
      id: "order.send",
      group: "Order",
      title: describePlan(plan),
      detail: sendable ? undefined : (previews ?? error) ? "cannot be sent" : "waiting for the preview…",
      bindings: sendable ? ["enter"] : [],
      dimmed: !sendable,
      run: (pressedAt) => sendable && wasShownAt(pressedAt) && closeThen(() => sendPlan(plan, previews)),
    },
    {
      id: "order.save",
      group: "Order",
      title: "Save this line to a key",
      run: () => closeThen(() => openOverlay(<SaveLine text={text} plan={plan} />)),
    },
  ];
}

export function completionEntry({ line, word, meaning, coin }: Completion, { setText }: Session): Entry {
  return {
    id: coin?.mint ?? `word ${word}`,
    group: coin ? "Coins" : "Next",
    title: plain(word),
    detail: coin ? describeCoin(coin) : meaning,
    completes: true,
    run: () => setText(line),
  };
}

export function completionEntries(text: string, outcome: Outcome, known: Known, session: Session): Entry[] {
  return complete(text, outcome, known, settingsOrDefaults().tradingPreferences).map((completion) =>
    completionEntry(completion, session),
  );
}
