import { Check } from "lucide-react";
import type { ReactNode } from "react";
import type { Offer } from "../../../protocol/accounts/billing";
import { chip } from "../../ui/controls/controls.css";
import { row } from "../../ui/styles/layout.css";
import { muted } from "../../ui/styles/text.css";
import * as css from "./billing.css";

export type OfferedPlan = Offer["plans"][number];

/** Made of spans, since it may stand inside a label. `children` go at the right of the name. */
export function PlanTerms({ plan, children }: { plan: OfferedPlan; children?: ReactNode }): ReactNode {
  return (
    <>
      <span className={row}>
        <span className={css.planName}>{plan.name}</span>
        {plan.savingPercent > 0 && <span className={chip({ look: "accent" })}>Save {plan.savingPercent}%</span>}
        {children}
      </span>
      <span className={css.price}>
        {plan.priceSOL} SOL <span className={css.period}>/ {plan.durationDays} days</span>
      </span>
      <span className={muted}>{plan.description}</span>
      <span className={css.features}>
        {plan.features.map((feature) => (
          <span key={feature} className={css.feature}>
            <Check size={15} className={css.tick} /> {feature}
          </span>
        ))}
      </span>
    </>
  );
}
