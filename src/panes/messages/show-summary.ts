import { createElement, Fragment } from "react";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import { inboxQuery } from "../../services/notifications/inbox";
import { queryClient } from "../../services/queries";
import { focusPane } from "../../state/layout/focus";
import { age, plain } from "../../ui/display/format";
import { toast } from "../../ui/toasts/toast";
import { everyOrder } from "../orders/queries";
import { awaySummary } from "./away-summary";

const SHOWN_MS = 30_000;

export async function showSummary(leftAt: number): Promise<void> {
  const from = new Date(leftAt).toISOString();
  const [orders, inbox] = await Promise.all([everyOrder({ from }), queryClient.query({ ...inboxQuery, staleTime: 0 })]);
  const messages = inbox.filter(({ createdAt }) => createdAt >= from);
  const summary = awaySummary(orders, messages);
  if (summary === "") return;
  // A hidden tab keeps its toasts until it is seen, and the summary stands for them all.
  for (const { id } of messages) toast.dismiss(id);
  toast.info(`While you were away (${age(Date.now() - leftAt)})`, {
    id: "away",
    description: plain(summary),
    duration: SHOWN_MS,
    action: {
      label: createElement(Fragment, null, "Messages", createElement(CommandKeys, { id: "go.messages" })),
      onClick: () => focusPane("messages"),
    },
  });
}
