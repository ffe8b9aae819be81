import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { Protection } from "../../../protocol/trading/automation";
import { type ExitLevels, LEVEL_NAMES } from "../../../protocol/trading/strategy";
import { automation$ } from "../../state/trading/automation";
import { now$ } from "../../ui/display/now";
import { positions$ } from "../../state/trading/positions";
import { Alert } from "../../ui/feedback/Alert";
import { plain } from "../../ui/display/format";
import * as css from "./forms.css";
import { passedLevels } from "./passed-levels";

/** Warns before a change of levels sells something. `levelsFor` gives nothing for a position that it leaves alone. */
export function SellsAtOnce({ levelsFor }: { levelsFor: (position: Protection) => ExitLevels | undefined }): ReactNode {
  const protections = useValue(() => automation$.get()?.protections) ?? [];
  const positions = useValue(() => positions$.get());
  const now = useValue(() => now$.get());
  const lines = protections.flatMap((protection) => {
    const position = positions?.find(({ id }) => id === protection.positionId);
    if (!position) return [];
    const passed = passedLevels(levelsFor(protection) ?? {}, protection, (now - Date.parse(position.openedAt)) / 1_000);
    const names = passed.map(({ id }) => LEVEL_NAMES[id]).join(" and ");
    return names ? `${plain(position.symbol)} is already past ${names}.` : [];
  });
  if (lines.length === 0) return null;
  return (
    <div className={css.inSight}>
      <Alert look="warning" title="Saving this sells at once">
        {lines.join(" ")}
      </Alert>
    </div>
  );
}
