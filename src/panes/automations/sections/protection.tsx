import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { Protection } from "../../../../protocol/trading/automation";
import type { Position } from "../../../../protocol/trading/position";
import { automation$ } from "../../../state/trading/automation";
import { positions$ } from "../../../state/trading/positions";
import { plain } from "../../../ui/display/format";
import { muted } from "../../../ui/styles/text.css";
import { openExits } from "../commands";
import type { Row } from "../list";
import { ProtectionRow } from "../exits/ProtectionRow";
import { action, automationRows, type Section } from "./section";

/** The states that need the trader's attention come first. */
const URGENCY: readonly Protection["state"][] = ["blocked", "retrying", "selling", "unprotected", "protected"];

function rowOf(data: { position: Position; protection: Protection }): Row {
  const { position } = data;
  const open = (): void => openExits(position);
  return {
    id: position.id,
    name: plain(position.symbol),
    data: data.protection,
    position,
    open,
    draw: (selected) => <ProtectionRow {...data} selected={selected} actions={action("Set exits", open)} />,
  };
}

function rows(): Row[] {
  const positions = positions$.get();
  const byId = new Map("data" in positions ? positions.data.map((position) => [position.id, position]) : []);
  return automationRows(({ protections }) =>
    protections
      .flatMap((protection) => {
        const position = byId.get(protection.positionId);
        return position ? { position, protection } : [];
      })
      .sort(
        (a, b) =>
          URGENCY.indexOf(a.protection.state) - URGENCY.indexOf(b.protection.state) ||
          b.position.openedAt.localeCompare(a.position.openedAt),
      )
      .map(rowOf),
  );
}

function useNotice(): ReactNode {
  const status = useValue(() => [automation$.get(), positions$.get()].find((live) => !("data" in live))?.status);
  if (!status) return null;
  return (
    <p className={muted} role="status">
      {status === "loading" ? "Loading exits and resting orders..." : "Exits unknown. The server cannot be reached."}
    </p>
  );
}

export const protectionSection: Section = { id: "position", title: "Protection", rows, useNotice };
