import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { shortAddress } from "../../../../protocol/solana/address";
import { missingCoins$ } from "../../../state/coins";
import { RowButton } from "../../../ui/controls/Button";
import { classes } from "../../../ui/styles/classes";
import { grow } from "../../../ui/styles/layout.css";
import { mono, muted } from "../../../ui/styles/text.css";
import * as css from "./MissingCoins.css";
import { unwatch } from "./watchlist";

/** Watched coins that have no figures. They stay out of the cursor's list, so that no key can trade them. */
export function MissingCoins(): ReactNode {
  const missing = useValue(() => missingCoins$.get());
  if (missing.length === 0) return null;
  return (
    <ul className={css.list} aria-label="Watched coins without figures" tabIndex={0}>
      {missing.map(({ mint, reason }) => (
        <li key={mint} className={css.coin}>
          <span className={classes(mono, css.address)} title={mint}>
            {shortAddress(mint)}
          </span>
          <span className={classes(grow, muted)}>{reason ?? "Not read yet"}</span>
          <RowButton aria-label={`Remove ${shortAddress(mint)}`} onClick={() => void unwatch([mint])}>
            Remove
          </RowButton>
        </li>
      ))}
    </ul>
  );
}
