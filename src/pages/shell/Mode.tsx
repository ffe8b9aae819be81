import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useLayoutEffect } from "react";
import { instanceQuery } from "../../services/queries";
import { onPaper } from "../../state/account";
import { currentTarget } from "../../state/trading/target";
import { chip } from "../../ui/controls/controls.css";

/** On a real position the keys spend real money, so the terminal must not look like paper there. */
const looksLikePaper = (): boolean => onPaper() && currentTarget()?.wallet.paper !== false;

export function usePaperLook(): void {
  const paper = useValue(looksLikePaper);
  useLayoutEffect(() => {
    document.documentElement.classList.toggle("paper", paper);
    return () => document.documentElement.classList.remove("paper");
  }, [paper]);
}

export function Mode(): ReactNode {
  const mode = useQuery(instanceQuery).data?.mode;
  const paper = useValue(looksLikePaper);
  if (!mode) return null;
  if (paper) {
    return (
      <span className={chip({ look: "filled" })} title="A paper wallet is active. Its orders spend no money.">
        {mode === "live" ? "PAPER · live market" : "PAPER · simulated"}
      </span>
    );
  }
  return mode === "live" ? (
    <span className={chip({ look: "alarm" })} title="Orders spend real money.">
      LIVE
    </span>
  ) : (
    <span className={chip({ look: "notice" })} title="Every post, coin and balance here is simulated.">
      PRACTICE · simulated
    </span>
  );
}
