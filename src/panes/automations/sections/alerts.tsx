import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { coinLabel } from "../../../../protocol/market/coin-label";
import type { CoinAlert } from "../../../../protocol/trading/coin-alert";
import { api } from "../../../services/api";
import { showCoin } from "../../../state/coins";
import { alertConditionText, describeAlert } from "../../../state/trading/alert-text";
import { age, clockTime, compactUsd, plain } from "../../../ui/display/format";
import { now$ } from "../../../ui/display/now";
import { classes } from "../../../ui/styles/classes";
import { grow } from "../../../ui/styles/layout.css";
import { clipped } from "../../../ui/styles/text.css";
import { toast } from "../../../ui/toasts/toast";
import { report } from "../actions";
import * as css from "../automations.css";
import type { Row } from "../list";
import { Status } from "../OrderRows";
import { action, automationRows, LATEST, type Section } from "./section";

const isWaiting = ({ status }: CoinAlert): boolean => status === "waiting";

async function cancelAlert(alert: CoinAlert): Promise<void> {
  const failure = "Failed to cancel the alert";
  const { status } = await api<CoinAlert>(`/automations/alerts/${encodeURIComponent(alert.id)}`, {
    method: "DELETE",
    failure,
  });
  toast.success(status === "cancelled" ? "Alert cancelled" : `The alert had already ${status}`, {
    description: describeAlert(alert),
  });
}

function factsOf({ endedAt, expiresAt, currentMarketCapUsd }: CoinAlert): string {
  if (endedAt !== null) return `At ${clockTime(endedAt)}`;
  const lasts = expiresAt === null ? "while you hold it" : `expires in ${age(Date.parse(expiresAt) - now$.get())}`;
  return `MC ${compactUsd(currentMarketCapUsd)} now · ${lasts}`;
}

function AlertRow({ alert, actions }: { alert: CoinAlert; actions: ReactNode }): ReactNode {
  const facts = useValue(() => factsOf(alert));
  return (
    <>
      <div className={css.wrappingLine}>
        <span className={classes(css.subject, clipped)}>{plain(coinLabel(alert))}</span>
        <span>when {alertConditionText(alert.condition)}</span>
        <Status status={alert.blind ? "blind" : alert.status} open={isWaiting(alert) && !alert.blind} />
      </div>
      <div className={css.line}>
        <span className={classes(grow, clipped, css.note)}>{facts}</span>
        {actions}
      </div>
      {alert.blind && <p className={css.warning}>{alert.blind}</p>}
    </>
  );
}

function rowOf(alert: CoinAlert): Row {
  const cancel = (): void => report("Error cancelling alert", cancelAlert(alert));
  const remove = isWaiting(alert) && alert.expiresAt !== null ? cancel : undefined;
  return {
    id: alert.id,
    name: describeAlert(alert),
    data: alert,
    open: () => showCoin(alert.mint),
    remove,
    draw: () => <AlertRow alert={alert} actions={remove && action("Cancel", remove)} />,
  };
}

export const alertSection: Section = {
  id: "alert",
  title: "Alerts",
  rows: () =>
    automationRows(({ alerts }) =>
      [...alerts.filter(isWaiting), ...alerts.filter((alert) => !isWaiting(alert)).slice(0, LATEST)].map(rowOf),
    ),
};
