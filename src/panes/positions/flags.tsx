import { useValue } from "@legendapp/state/react";
import { Clock, ShieldCheck, ShieldOff, UserMinus } from "lucide-react";
import type { ReactNode } from "react";
import type { Position } from "../../../protocol/trading/position";
import { automation$, protectionOf, shownStateOf } from "../../state/trading/automation";
import { priceStatusOf } from "../../state/trading/positions";
import { guardedText } from "../../state/trading/level-text";
import { Age } from "../../ui/display/Age";
import { chip } from "../../ui/controls/controls.css";
import { UNKNOWN } from "../../ui/display/format";
import { hiddenFromSight } from "../../ui/styles/text.css";
import * as css from "./PositionTable.css";
import { stopDistanceText } from "./stop-distance";

const PRICE_NOTICES = {
  polled: { look: "plain", text: "Polled" },
  stale: { look: "notice", text: "Stale price" },
  migrating: { look: "notice", text: "Migrating" },
  unread: { look: "notice", text: "Not read yet" },
  unavailable: { look: "notice", text: "No price" },
} as const;
const GUARDS = {
  protected: { look: "plain", text: "Protected", title: "A stop is armed." },
  unprotected: { look: "notice", text: "Unprotected", title: "No stop is armed." },
  waiting: { look: "alarm", text: "Exits waiting", title: "A stop is armed, but cannot fire until the outage ends." },
  unknown: { look: "alarm", text: "Exits unknown", title: "The server has not said whether a stop is armed." },
  selling: { look: "accent", text: "Exit selling", title: "An exit has fired." },
  retrying: { look: "alarm", text: "Exit retrying", title: "An exit failed, and will try again." },
  blocked: { look: "alarm", text: "Cannot be sold", title: "This holding cannot be sold at present." },
} as const;

/** Stands in for a column that does not fit. */
function Mark({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <span className={css.mark} title={label}>
      {children}
      <span className={hiddenFromSight}>{label}</span>
    </span>
  );
}

export function DeveloperSoldMark(): ReactNode {
  return (
    <Mark label="Dev sold">
      <UserMinus size={12} />
    </Mark>
  );
}

export function PriceFlag({ position, asIcon }: { position: Position; asIcon?: boolean }): ReactNode {
  const { priceStatus, pricedAt, folded } = position;
  const status = useValue(() => priceStatusOf(position));
  if (folded) return !asIcon && <span className={chip()}>Not priced</span>;
  if (status === "live") return null;
  const { look, text } = PRICE_NOTICES[status];
  if (asIcon)
    return (
      <Mark label={text}>
        <Clock size={12} />
      </Mark>
    );
  return (
    <span className={chip({ look })}>
      {text}
      {pricedAt !== null && priceStatus !== "unavailable" && (
        <span>
          {" "}
          · <Age since={pricedAt} /> old
        </span>
      )}
    </span>
  );
}

/** With `inTable` it has no room for an icon, and gives the distance to the stop instead. */
export function ProtectionFlag({ positionId, inTable }: { positionId: string; inTable?: boolean }): ReactNode {
  const state = useValue(() => {
    const protection = protectionOf(positionId);
    if (protection) return shownStateOf(protection);
    return automation$.isStale() ? "unknown" : undefined;
  });
  const warning = useValue(() => protectionOf(positionId)?.warning);
  const guarded = useValue(() => protectionOf(positionId)?.guardedPercent ?? 100);
  const distance = useValue(() => {
    const protection = inTable && protectionOf(positionId);
    return protection && stopDistanceText(protection);
  });
  if (!state) return inTable && UNKNOWN;
  const { look, text, title } = GUARDS[state];
  if (inTable && state === "protected") {
    return (
      <span className={warning ? chip({ look: "notice" }) : css.calm} title={warning ?? title}>
        {warning ? "Caution" : text} {distance}
      </span>
    );
  }
  return (
    <span className={chip({ look })} title={warning ?? title}>
      {state === "protected" && <ShieldCheck size={11} />}
      {state === "unprotected" && !inTable && <ShieldOff size={11} />}
      {text}
      {state === "protected" && guardedText(guarded)}
    </span>
  );
}
