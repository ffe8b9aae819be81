import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { instanceQuery } from "../../services/queries";
import { chip } from "../../ui/controls/controls.css";

export function Mode(): ReactNode {
  const mode = useQuery(instanceQuery).data?.mode;
  if (!mode) return null;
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
