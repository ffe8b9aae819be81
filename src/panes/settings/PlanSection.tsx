import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Offer, Subscription } from "../../../protocol/accounts/billing";
import { solText } from "../../../protocol/solana/money";
import { PLANS } from "../../../protocol/accounts/plan";
import { buttonRow } from "../../ui/styles/layout.css";
import { Section } from "./Section";
import { Alert } from "../../ui/feedback/Alert";
import { button, chip } from "../../ui/controls/controls.css";
import { day } from "../../ui/display/day";
import { OutLink } from "../../ui/controls/OutLink";
import { Receipt } from "../../ui/display/Receipt";
import { Spinner } from "../../ui/feedback/Spinner";
import { label } from "../../ui/styles/text.css";
import { TransactionLink } from "../shared/TransactionLink";
import { LoadFailure } from "../../ui/feedback/LoadFailure";
import { offerQuery, subscriptionQuery } from "../../services/account/billing";

const STATUS = {
  active: ["Active", "accent"],
  expired: ["Expired", "alarm"],
  inactive: ["No plan", "notice"],
} as const;
const SHOWN_PAYMENTS = 5;

function Details({ subscription, offer }: { subscription: Subscription; offer: Offer }): ReactNode {
  const { status, free, planId, expiresAt, communityUrl, payments } = subscription;
  const { enabled, platformFeePercent: fee, cashbackPercent } = offer;
  const paidPlan = free ? null : planId;
  return (
    <>
      {status === "expired" && <Alert look="warning">Buys need a current plan. You can still sell and withdraw.</Alert>}
      <Receipt
        lines={{
          Plan: free
            ? `Everything included: ${enabled ? "you own this server" : "billing is off"}`
            : planId && PLANS[planId].name,
          [status === "expired" ? "Ended" : "Runs until"]: paidPlan && expiresAt && day(expiresAt),
          "Platform fee": fee > 0 ? `${fee}% a trade, less ${cashbackPercent}% cashback` : "None",
        }}
      />
      {payments.slice(0, SHOWN_PAYMENTS).map((payment) => (
        <p key={payment.signature} className={label}>
          {day(payment.creditedAt)} · {PLANS[payment.planId].name} · {solText(BigInt(payment.amountLamports))} ·{" "}
          <TransactionLink signature={payment.signature} />
        </p>
      ))}
      <div className={buttonRow}>
        {paidPlan && (
          <Link to="/checkout" search={{ plan: paidPlan }} className={button({ look: "primary" })}>
            Renew
          </Link>
        )}
        <Link to="/plans" className={button()}>
          See plans
        </Link>
        {communityUrl && (
          <OutLink href={communityUrl} className={button()}>
            Join the VIP community
          </OutLink>
        )}
      </div>
    </>
  );
}

export function PlanSection(): ReactNode {
  const subscription = useQuery(subscriptionQuery);
  const offer = useQuery(offerQuery);
  const { status, planId } = subscription.data ?? {};
  const [text, look] = status ? STATUS[status === "expired" && !planId ? "inactive" : status] : [];
  const error = subscription.error ?? offer.error;
  const retry = (): unknown => Promise.all([subscription.refetch(), offer.refetch()]);
  return (
    <Section title="Your Plan" action={text && <span className={chip({ look })}>{text}</span>}>
      {subscription.data && offer.data ? (
        <Details subscription={subscription.data} offer={offer.data} />
      ) : error ? (
        <LoadFailure title="Error loading your plan" error={error} retry={retry} />
      ) : (
        <Spinner />
      )}
    </Section>
  );
}
