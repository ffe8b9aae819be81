import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { shortAddress } from "../../../protocol/solana/address";
import { canRun } from "../../commands/command";
import { CommandButton } from "../../commands/controls/CommandButton";
import { commandById } from "../../commands/registry";
import { nameOf, settingsOrDefaults } from "../../state/account";
import { coinInDeveloperPane, shownDeveloper$ } from "../../state/developer";
import { currentTarget } from "../../state/trading/target";
import { PaneBar } from "../../ui/controls/PaneBar";
import { plain } from "../../ui/display/format";
import { classes } from "../../ui/styles/classes";
import { pushRight } from "../../ui/styles/layout.css";
import * as text from "../../ui/styles/text.css";
import * as css from "./Developer.css";

/** Several coins are on screen here, so the one that a key would trade is named. */
function TradeTarget(): ReactNode {
  const mint = useValue(() => currentTarget()?.mint);
  const symbol = useValue(() => currentTarget()?.symbol ?? "");
  const wallet = useValue(() => nameOf(currentTarget()?.wallet));
  return (
    <p className={css.target}>
      <span className={text.muted}>Trade keys act on</span>{" "}
      {mint === undefined ? (
        <span className={text.muted}>no coin</span>
      ) : (
        <>
          <span className={classes(text.strong, text.clipped)}>{plain(symbol).toUpperCase()}</span>{" "}
          <span className={classes(text.mono, text.muted)}>{shortAddress(mint)}</span>{" "}
          <span className={classes(text.muted, text.clipped)}>· {wallet}</span>
        </>
      )}
    </p>
  );
}

function Action({ id, className, children }: { id: string; className?: string; children: ReactNode }): ReactNode {
  const command = commandById(id);
  const usable = useValue(() => command !== undefined && canRun(command));
  return (
    command && (
      <CommandButton
        command={command}
        className={className}
        disabled={!usable}
        onMouseDown={(event) => event.preventDefault()}
      >
        {children}
      </CommandButton>
    )
  );
}

export function Footer(): ReactNode {
  const { coins, developers } = useValue(() => settingsOrDefaults().hidden);
  const coinIsHidden = useValue(() => settingsOrDefaults().hidden.coins.includes(coinInDeveloperPane()?.mint ?? ""));
  const developer = useValue(() => shownDeveloper$.get() ?? "");
  return (
    <>
      <TradeTarget />
      <PaneBar>
        <Action id="developer.hideCoin">{coinIsHidden ? "Restore" : "Hide"} coin</Action>
        <Action id="developer.hideDeveloper">{developers.includes(developer) ? "Restore" : "Hide"} developer</Action>
        <Action id="developer.follow">Follow</Action>
        <Action id="hidden.review" className={pushRight}>
          {coins.length + developers.length} hidden
        </Action>
      </PaneBar>
    </>
  );
}
