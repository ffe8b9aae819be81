import { useValue } from "@legendapp/state/react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import type { Offer } from "../../../protocol/accounts/billing";
import type { PlanId } from "../../../protocol/accounts/plan";
import { user$ } from "../../state/session";
import { Button } from "../../ui/controls/Button";
import { Spinner } from "../../ui/feedback/Spinner";
import { centredStack } from "../../ui/styles/layout.css";
import { PublicPage } from "../PublicPage";
import { heading, lead } from "../PublicPage.css";
import * as css from "./billing.css";
import { LoadFailure } from "../../ui/feedback/LoadFailure";
import { PlanTerms } from "./PlanTerms";
import { offerQuery } from "../../services/account/billing";
import { api } from "../../services/api";
import { refreshSession } from "../../services/session";
import { Alert } from "../../ui/feedback/Alert";

function Choice({ offer }: { offer: Offer }): ReactNode {
  const { plans, platformFeePercent, cashbackPercent } = offer;
  const [chosen, setChosen] = useState<PlanId>();
  const navigate = useNavigate();
  return (
    <form
      style={{ display: "contents" }}
      onSubmit={(event) => {
        event.preventDefault();
        if (chosen) void navigate({ to: "/checkout", search: { plan: chosen } });
      }}
    >
      <div className={css.plans} role="radiogroup" aria-label="Plans">
        {plans.map((plan) => (
          <label key={plan.id} className={css.plan}>
            <PlanTerms plan={plan}>
              <input
                type="radio"
                name="plan"
                className={css.radio}
                checked={plan.id === chosen}
                onChange={() => setChosen(plan.id)}
              />
            </PlanTerms>
          </label>
        ))}
      </div>
      <div className={centredStack}>
        <Button type="submit" look="primary" scale="large" disabled={!chosen}>
          Continue to Checkout
        </Button>
        <p className={css.small}>
          {platformFeePercent > 0
            ? `Trades carry a ${platformFeePercent}% platform fee, with ${cashbackPercent}% cashback taken off at once.`
            : "No platform fee on trades."}{" "}
          Savings are against paying monthly.
        </p>
      </div>
    </form>
  );
}

/** A user with a wallet may enter, and a paper one needs no plan. */
function PaperFirst(): ReactNode {
  const navigate = useNavigate();
  const start = useMutation({
    async mutationFn() {
      await api("/wallets", {
        method: "POST",
        body: { walletName: "Paper", paper: true },
      });
      await refreshSession();
      await navigate({ to: "/dashboard/$", params: { _splat: "twitter-feed" } });
    },
  });
  return (
    <div className={centredStack}>
      <Button aria-disabled={start.isPending} onClick={() => start.isPending || start.mutate()}>
        Try it on paper first, with no plan
      </Button>
      {start.error && <Alert>{start.error.message}</Alert>}
    </div>
  );
}

export function Plans(): ReactNode {
  const user = useValue(() => user$.get());
  const expired = user?.subscriptionStatus === "expired" && !user.neverPaid;
  const { data: offer, error, refetch } = useQuery(offerQuery);
  const terms = expired
    ? "You can still sell and withdraw, and your stops still run. Renew to buy again."
    : "Pay once in SOL. Nothing renews by itself, and you can always sell and withdraw.";
  return (
    <PublicPage title="Plans">
      <div className={centredStack}>
        <h1 className={heading}>
          {expired ? "Your subscription expired" : "Select a plan to access premium features"}
        </h1>
        <p className={lead}>
          {offer?.enabled === false
            ? "Billing is off on this server, so everything in these plans is free here."
            : terms}
        </p>
      </div>
      {offer && <Choice offer={offer} />}
      {user?.subscriptionStatus === "inactive" && <PaperFirst />}
      {!offer &&
        (error ? (
          <LoadFailure title="Error loading plans" error={error} retry={refetch} />
        ) : (
          <Spinner>Loading plans...</Spinner>
        ))}
    </PublicPage>
  );
}
