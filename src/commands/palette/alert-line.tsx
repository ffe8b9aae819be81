import { nanoid } from "nanoid";
import type { ReactNode } from "react";
import { messageOf } from "../../../protocol/base/errors";
import type { AlertRequest, CoinAlert } from "../../../protocol/trading/coin-alert";
import type { ParsedAlert } from "../../../protocol/trading/line/alert";
import { api } from "../../services/api";
import { describeAlert } from "../../state/trading/alert-text";
import { plain } from "../../ui/display/format";
import { toast } from "../../ui/toasts/toast";
import { type AlertPlan, completeAlert, explainAlert, planAlert } from "../order-line/plan-alert";
import { CoinHeading, LineFault } from "../order-line/OrderPreview";
import * as css from "../order-line/OrderPreview.css";
import type { Known } from "../order-line/plan";
import { completionEntry } from "./order-entries";
import type { Entry } from "./Picker";
import { closeThen, type Session } from "./session";

async function setAlert({ trigger, coin, expiresInSeconds }: AlertPlan): Promise<void> {
  const body: AlertRequest = { id: nanoid(), tokenAddress: coin.mint, expiresInSeconds, ...trigger };
  const failure = "The server did not answer. See whether Automations lists the alert.";
  try {
    const alert = await api<CoinAlert>("/automations/alerts", { method: "POST", body, failure });
    if (alert.blind) toast.info("Alert set, but it is blind", { description: alert.blind });
    else toast.success("Alert set", { description: describeAlert(alert) });
  } catch (error) {
    toast.error("Alert not set", { description: messageOf(error) });
  }
}

/** What the palette shows for a line that begins with "alert". */
export function alertLineOf(
  text: string,
  parsed: ParsedAlert,
  known: Known,
  session: Session,
): { state: string; entries: Entry[]; preview: ReactNode } {
  const outcome = planAlert(text, parsed, known);
  const { state } = outcome;
  const completions = completeAlert(text, outcome, known).map((completion) => completionEntry(completion, session));
  if (state !== "ready") {
    const preview = <LineFault line={text} outcome={outcome} completable={completions.length > 0} />;
    return { state, entries: completions, preview };
  }
  const { plan } = outcome;
  const set: Entry = {
    id: "alert.set",
    group: "Alert",
    title: `Set this alert on ${plain(plan.coin.symbol)}`,
    bindings: ["enter"],
    run: () => closeThen(() => void setAlert(plan)),
  };
  const preview = (
    <section className={css.panel} aria-label="Alert preview">
      <CoinHeading coin={plan.coin} />
      <p>{explainAlert(plan)}</p>
    </section>
  );
  return { state, entries: [set, ...completions], preview };
}
