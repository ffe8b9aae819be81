import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { GIVEN_UP, type NodeBudgetStatus } from "../../../protocol/instance/node-budget";
import { isLive, serverStatus$ } from "../../state/connection";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { age, percent } from "../../ui/display/format";
import { Receipt } from "../../ui/display/Receipt";

const credits = (count: number): string => `${count.toLocaleString("en-US")} credits`;

function linesOf({
  creditsPerMonth,
  usedThisMonth,
  projected,
  allowanceLeft,
}: NodeBudgetStatus): Record<string, string> {
  const pace = projected
    ? `A month at the pace of the last ${age(projected.hours * 3_600_000)}`
    : "A month at this pace";
  return {
    Budget: creditsPerMonth === null ? "No limit" : `${credits(creditsPerMonth)} a month`,
    "Used this month": credits(usedThisMonth),
    [pace]: projected ? credits(projected.credits) : "Known after a minute",
    "Of a day's allowance, in hand": allowanceLeft === null ? "" : percent(allowanceLeft * 100, 0),
  };
}

function WhatGivesWay({ creditsPerMonth, givenUp }: NodeBudgetStatus): ReactNode {
  if (creditsPerMonth === null)
    return <Alert look="info">Every trade on pump and PumpSwap is read. NODE_CREDITS_PER_MONTH sets a limit.</Alert>;
  return (
    <>
      {givenUp.map((work) => (
        <Alert key={work} look="warning" title={`Given up: ${GIVEN_UP[work].name}`}>
          {GIVEN_UP[work].effect}
        </Alert>
      ))}
      <Alert look="info" title={givenUp.length === 0 ? "Nothing has been given up" : "The allowance refills by itself"}>
        When it runs low, coins' figures give way, then lists' prices, then launches. Orders, exits and the prices of
        your positions never do. A closed terminal costs little, and NODE_CREDITS_PER_MONTH sets the budget.
      </Alert>
    </>
  );
}

export function NodeBudgetDialog(): ReactNode {
  const budget = useValue(() => (isLive() ? serverStatus$.get()?.nodeBudget : undefined));
  return (
    <Dialog
      title="Node credits"
      description="As this server counts them, at Helius's prices. Your provider's own count may differ."
      width={520}
      onClose={closeOverlay}
      footer={<Button onClick={closeOverlay}>Close</Button>}
    >
      {budget ? (
        <>
          <Receipt lines={linesOf(budget)} />
          <WhatGivesWay {...budget} />
        </>
      ) : (
        <Alert look="warning">The server is not answering, so its use of the node is unknown.</Alert>
      )}
    </Dialog>
  );
}
