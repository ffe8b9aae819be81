import { useValue } from "@legendapp/state/react";
import { ExternalLink, Globe, Info, Send, Zap } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Coin } from "../../../../protocol/market/coin";
import { buyAmountSol } from "../../../commands/trades";
import { launchpadPage } from "../../../services/token-page";
import { runCommand } from "../../../commands/registry";
import { RowButton } from "../../../ui/controls/Button";
import { OutLink } from "../../../ui/controls/OutLink";
import { plain, UNKNOWN } from "../../../ui/display/format";
import { firstLetters, Picture } from "../../../ui/display/Picture";
import { classes } from "../../../ui/styles/classes";
import * as text from "../../../ui/styles/text.css";
import * as css from "./cells.css";
import { HeldMark, quickBuy, WatchButton } from "../CoinControls";
import { HiddenMark } from "../HiddenMark";
import { hasMark, LaunchpadMark } from "../LaunchpadMark";

// These take single fields and not the coin, so that a price tick does not redraw them.

export const NameCell = memo(function NameCell(
  coin: Pick<Coin, "mint" | "symbol" | "name" | "img" | "developer">,
): ReactNode {
  const name = plain(coin.name);
  return (
    <>
      <Picture src={coin.img} initials={firstLetters(name, 1)} size={20} />
      <span className={css.names} title={name}>
        <span className={classes(text.clipped, css.symbol)}>{plain(coin.symbol).toUpperCase()}</span>{" "}
        <span className={classes(text.clipped, css.name)}>{name}</span>
      </span>
      {/* The click has put the cursor on this row. */}
      <RowButton look="quiet" className={css.rowTool} aria-label="Details" onClick={() => runCommand("tokens.details")}>
        <Info size={12} />
      </RowButton>
      <WatchButton mint={coin.mint} symbol={coin.symbol} className={css.rowTool} />
      <HeldMark mint={coin.mint} asIcon />
      <HiddenMark coin={coin} />
    </>
  );
});

export const BuyCell = memo(function BuyCell(coin: Pick<Coin, "mint" | "symbol" | "launchpad">): ReactNode {
  const amount = useValue(() => buyAmountSol(false) ?? UNKNOWN);
  const label = `Buy ${amount} SOL`;
  return (
    <RowButton
      className={css.buy}
      aria-label={label}
      title={label}
      disabled={amount === UNKNOWN}
      onClick={(event) => quickBuy(event, coin)}
    >
      <Zap size={10} /> <span className={text.clipped}>{amount}</span>
    </RowButton>
  );
});

const LINK_ICONS: Record<string, ReactNode> = { X: "X", Telegram: <Send size={12} />, Website: <Globe size={12} /> };

type Linked = Pick<Coin, "mint" | "launchpad" | "links">;

export const LinksCell = memo(
  function LinksCell({ mint, launchpad, links }: Linked): ReactNode {
    const page = `Open on ${launchpad ?? "Solscan"}`;
    return (
      <span className={css.icons}>
        <OutLink
          href={launchpadPage(launchpad, mint)}
          className={css.webLink}
          tabIndex={-1}
          aria-label={page}
          title={page}
        >
          {hasMark(launchpad) ? <LaunchpadMark launchpad={launchpad} /> : <ExternalLink size={12} />}
        </OutLink>
        {links.map(({ name, url }) => (
          <OutLink key={name} href={url} className={css.webLink} tabIndex={-1} aria-label={name} title={url}>
            {LINK_ICONS[name]}
          </OutLink>
        ))}
      </span>
    );
  },
  // A coin's links are read once, so their number tells whether they have changed.
  (a, b) => a.mint === b.mint && a.launchpad === b.launchpad && a.links.length === b.links.length,
);
