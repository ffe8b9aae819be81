import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { Link, useLocation } from "@tanstack/react-router";
import { type ReactNode, useEffect } from "react";
import { sessionChecked$, user$ } from "../../state/session";
import { button } from "../../ui/controls/controls.css";
import { Spinner } from "../../ui/feedback/Spinner";
import { muted } from "../../ui/styles/text.css";
import { PublicPage } from "../PublicPage";
import { heading, panel } from "../PublicPage.css";
import * as css from "./billing.css";
import { forgetChosenPlan, keepChosenPlan } from "./chosen-plan";
import { mainButton, TerminalLink } from "./links";
import { LoadFailure } from "../../ui/feedback/LoadFailure";
import { Payment } from "./Payment";
import { type OfferedPlan, PlanTerms } from "./PlanTerms";
import { offerQuery, subscriptionQuery } from "../../services/account/billing";

function Notice({ title, text, children }: { title: string; text: string; children: ReactNode }): ReactNode {
  return (
    <div className={css.outcome}>
      <h2 className={css.planName}>{title}</h2>
      <p className={muted}>{text}</p>
      {children}
    </div>
  );
}

function SignedIn({ plan }: { plan: OfferedPlan }): ReactNode {
  const { data: subscription, error, refetch } = useQuery(subscriptionQuery);
  if (!subscription)
    return error ? <LoadFailure title="Error loading your plan" error={error} retry={refetch} /> : <Spinner />;
  if (!subscription.free) return <Payment key={plan.id} planId={plan.id} subscription={subscription} />;
  return (
    <Notice title="Nothing to pay" text="You own this server, so every feature is already yours.">
      <TerminalLink />
    </Notice>
  );
}

function HowToPay({ plan, enabled }: { plan: OfferedPlan; enabled: boolean }): ReactNode {
  const signedIn = useValue(() => user$.get() !== null);
  const checked = useValue(() => sessionChecked$.get());
  useEffect(() => {
    if (checked && !signedIn && enabled) keepChosenPlan(plan.id);
  }, [checked, signedIn, enabled, plan.id]);
  if (!enabled) {
    return (
      <Notice title="Nothing to pay" text="Billing is off on this server, so every feature is already included.">
        <TerminalLink />
      </Notice>
    );
  }
  if (signedIn) return <SignedIn plan={plan} />;
  if (!checked) return <Spinner />;
  return (
    <Notice title="Sign in to pay" text="A plan belongs to your account, so the payment needs to know whose it is.">
      <Link to="/login" className={mainButton}>
        Sign in
      </Link>
    </Notice>
  );
}

function Order(): ReactNode {
  const planId = new URLSearchParams(useLocation().searchStr).get("plan");
  const { data: offer, error, refetch } = useQuery(offerQuery);
  if (!offer) return error ? <LoadFailure title="Error loading plans" error={error} retry={refetch} /> : <Spinner />;
  const plan = offer.plans.find(({ id }) => id === planId?.trim().toLowerCase());
  if (!plan) {
    return (
      <div className={panel}>
        <Notice title="No such plan" text="This address names none of the plans on offer.">
          <Link to="/plans" className={mainButton}>
            Choose a plan
          </Link>
        </Notice>
      </div>
    );
  }
  return (
    <div className={css.checkout}>
      <div className={panel}>
        <PlanTerms plan={plan} />
        <Link to="/plans" className={button()}>
          Change plan
        </Link>
      </div>
      <div className={panel}>
        <HowToPay plan={plan} enabled={offer.enabled} />
      </div>
    </div>
  );
}

export function Checkout(): ReactNode {
  const signedIn = useValue(() => user$.get() !== null);
  useEffect(() => {
    if (signedIn) forgetChosenPlan();
  }, [signedIn]);
  return (
    <PublicPage title="Checkout" width={1_000}>
      <h1 className={heading}>Checkout</h1>
      <Order />
    </PublicPage>
  );
}
