import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { Position } from "../../../protocol/trading/position";
import { protectionOf } from "../../state/trading/automation";
import { RowButton } from "../../ui/controls/Button";
import { openExits } from "../automations/commands";
import * as css from "./PositionCard.css";

/** The way to a position's exits where there is no keyboard. */
export function ExitsButton({ position }: { position: Position }): ReactNode {
  const label = useValue(() => {
    const protection = protectionOf(position.id);
    if (protection?.unconfirmed) return "Confirm exits";
    // No level sells tokens that came from outside.
    if (!protection || position.unknownCostRaw === position.balanceRaw) return null;
    return protection.state === "unprotected" ? "Set stop" : "Edit exits";
  });
  if (!label) return null;
  return (
    <RowButton className={css.exitsButton} onClick={() => openExits(position, { toSetStop: label === "Set stop" })}>
      {label}
    </RowButton>
  );
}
