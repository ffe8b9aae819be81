import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Strategy } from "../../../../protocol/trading/strategy";
import { MOST_STRATEGIES } from "../../../../protocol/trading/levels";
import { dispatch } from "../../../commands/dispatch";
import { strategiesQuery } from "../../../services/trading/strategies";
import { strategies$ } from "../../../state/trading/automation";
import { RowButton } from "../../../ui/controls/Button";
import { plain } from "../../../ui/display/format";
import { Alert } from "../../../ui/feedback/Alert";
import { muted } from "../../../ui/styles/text.css";
import { automationCommands, dialogs, LIMIT_TEXT, openStrategy } from "../commands";
import type { Row } from "../list";
import { StrategyCard } from "../strategies/StrategyCard";
import { action, type Section } from "./section";

function rowOf(strategy: Strategy): Row {
  const open = (): void => openStrategy(strategy);
  const remove = (): void => dialogs.open(({ DeleteStrategyDialog }) => <DeleteStrategyDialog strategy={strategy} />);
  return {
    id: strategy.id,
    name: plain(strategy.name),
    data: strategy,
    open,
    remove,
    draw: () => <StrategyCard strategy={strategy} actions={[action("Edit", open), action("Delete", remove)]} />,
  };
}

function useNotice(): ReactNode {
  const { data, error } = useQuery(strategiesQuery);
  if (error)
    return (
      <Alert title="Error loading strategies">
        Failed to load automation strategies. Please try refreshing the page.
      </Alert>
    );
  if (!data)
    return (
      <p className={muted} role="status">
        Loading strategies...
      </p>
    );
  if (data.length >= MOST_STRATEGIES)
    return (
      <Alert look="warning" title="Strategy limit reached">
        {LIMIT_TEXT}
      </Alert>
    );
  if (data.length > 0) return null;
  return (
    <p className={muted}>
      No strategies yet. Create one and assign it to a wallet, and its stop and take-profits guard every position there,
      with the tab closed too.{" "}
      <RowButton onClick={() => dispatch(automationCommands.example)}>{automationCommands.example.title}</RowButton>
    </p>
  );
}

export const strategySection: Section = {
  id: "strategy",
  title: "Strategies",
  rows: () => strategies$.get()?.map(rowOf) ?? [],
  useNotice,
  aside: true,
};
