import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { solText } from "../../../protocol/solana/money";
import type { Rule } from "../../../protocol/trading/rule";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import { walletNameOf } from "../../services/trading/order-text";
import { RowButton } from "../../ui/controls/Button";
import { chip } from "../../ui/controls/controls.css";
import { age } from "../../ui/display/format";
import { now$ } from "../../ui/display/now";
import { pushRight } from "../../ui/styles/layout.css";
import { clipped, tone } from "../../ui/styles/text.css";
import { disarm, isArming, isBrief, ruleOnPost } from "./armed-posts";
import * as css from "./PostCard.css";

function Armed({ rule }: { rule: Rule }): ReactNode {
  const left = useValue(() => age(Date.parse(rule.expiresAt) - now$.get()));
  const wallet = useValue(() => walletNameOf(rule));
  return (
    <>
      <div className={css.armed}>
        <span className={chip({ look: "filled" })}>{rule.buying > 0 ? "Buying" : `Armed ${left}`}</span>
        <span className={clipped}>
          {solText(BigInt(rule.amountLamports))} · {wallet}
        </span>
        <RowButton look="quiet" className={pushRight} onClick={() => void disarm(rule.id)}>
          Disarm {isBrief(rule) && <CommandKeys id="pane.back" />}
        </RowButton>
      </div>
      {rule.blind && <p className={tone.notice}>It is blind. {rule.blind}</p>}
    </>
  );
}

/** Says that the post's first coin will be bought. */
export function ArmedMark({ postId }: { postId: string }): ReactNode {
  const rule = useValue(() => ruleOnPost(postId));
  const isAsked = useValue(() => isArming(postId));
  if (rule) return <Armed rule={rule} />;
  return (
    isAsked && (
      <div className={css.armed}>
        <span className={chip({ look: "accent" })}>Arming…</span>
      </div>
    )
  );
}
