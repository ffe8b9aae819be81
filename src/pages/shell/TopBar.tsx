import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import type { ReactNode } from "react";
import { openPalette } from "../../commands/palette/Palette";
import { instanceQuery } from "../../services/queries";
import { connection$, roundTripMs$ } from "../../state/connection";
import { Brand } from "../../ui/Brand";
import { chip } from "../../ui/controls.css";
import { Keys } from "../../ui/Keys";
import { grow, row } from "../../ui/layout.css";
import * as css from "./shell.css";

function Wire(): ReactNode {
  const state = useValue(() => connection$.get());
  const roundTripMs = useValue(() => roundTripMs$.get());
  return (
    <span className={row}>
      <span className={css.wire[state]} role="img" aria-label={state} />
      Wire
      <span className={css.wireDetail}>
        {state !== "connected" ? state : roundTripMs !== null && `${roundTripMs} ms`}
      </span>
    </span>
  );
}

function Mode(): ReactNode {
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

export function TopBar(): ReactNode {
  return (
    <header className={css.topBar}>
      <div className={row}>
        <Brand />
        <Mode />
      </div>
      <button type="button" className={css.searchBox} onClick={() => openPalette()}>
        <Search size={14} />
        <span className={grow}>Search or trade…</span>
        <Keys binding="mod+k" />
      </button>
      <div className={css.topBarEnd}>
        <Wire />
      </div>
    </header>
  );
}
