import type { Coin } from "../../../../protocol/market/coin";
import type { CoinSort, ListName } from "../../../../protocol/market/coin-query";
import type { CoinOrder } from "../../../state/coin-order";
import { Age } from "../../../ui/display/Age";
import { compact, compactUsd } from "../../../ui/display/format";
import type { Column } from "../../../ui/lists/columns";
import { muted, strong } from "../../../ui/styles/text.css";
import { FollowedCount } from "../../followed/marks";
import { BuyCell, LinksCell, NameCell } from "./cells";
import { Mint } from "../CoinControls";
import {
  changeCell,
  curveCell,
  inflowCell,
  known,
  reasonCell,
  shareCell,
  timingCell,
  tradesCell,
} from "./figure-cells";
import { SHARES } from "../shares";
import { Sparkline, SPARKLINE_WIDTH } from "./Sparkline";
import { WarningMarks } from "./WarningMarks";

/** What the table lists: a live list, a post's coins, or any others. */
type Listing = ListName | "post" | "other";

interface CoinColumn extends Omit<Column<Coin>, "sort" | "dropOrder"> {
  sortsBy?: CoinSort;
  isIn?: (listing: Listing) => boolean;
}

const figure = (column: CoinColumn): CoinColumn => ({ ...column, alignRight: true });

const FOLLOWED = "Followed";

const COLUMNS: CoinColumn[] = [
  {
    title: "Coin",
    width: 108,
    grows: true,
    cell: ({ mint, symbol, name, img, developer }) => (
      <NameCell mint={mint} symbol={symbol} name={name} img={img} developer={developer} />
    ),
  },
  {
    title: "Why",
    help: "What links the coin to the post. Anyone can cite a post, or use its ticker.",
    width: 52,
    isIn: (listing) => listing === "post",
    cell: ({ link }) => known(link, reasonCell),
  },
  figure({
    title: "After post",
    help: "From the post to the launch",
    width: 74,
    isIn: (listing) => listing === "post",
    cell: timingCell,
  }),
  figure({
    title: FOLLOWED,
    help: "How many of your followed wallets were heard to buy it (↑) and to sell it (↓)",
    width: 54,
    cell: ({ mint }) => <FollowedCount mint={mint} />,
  }),
  figure({
    title: "Age",
    width: 30,
    sortsBy: "age",
    cell: ({ created_at }) => <Age since={created_at} short className={muted} />,
  }),
  figure({
    title: "MC",
    help: "Market cap: the last price times the supply",
    width: 52,
    sortsBy: "marketCap",
    cell: ({ marketCap }) => known(marketCap, (usd) => <span className={strong}>{compactUsd(usd)}</span>),
  }),
  figure({
    title: "30s",
    help: "The change in price over the last 30 seconds",
    width: 48,
    cell: ({ change30s }) => known(change30s, changeCell),
  }),
  figure({
    title: "Trend",
    help: "The market cap over the last two minutes",
    width: SPARKLINE_WIDTH,
    cell: ({ sparkline }) => known(sparkline, (marketCaps) => <Sparkline marketCaps={marketCaps} />),
  }),
  figure({
    title: "Inflow",
    help: "Buys less sales over the last 30 seconds",
    width: 56,
    cell: ({ netInflow30s }) => known(netInflow30s, inflowCell),
  }),
  figure({ title: "B/S", help: "How many buys and sales in the last 30 seconds", width: 52, cell: tradesCell }),
  figure({
    title: "Vol",
    help: "Volume: buys and sales since the launch",
    width: 52,
    sortsBy: "volume",
    cell: ({ volume }) => known(volume, compactUsd),
  }),
  figure({
    title: "Liq",
    help: "Liquidity: the SOL, or other quote asset, that its curve or pool holds",
    width: 52,
    cell: ({ liquidity }) => known(liquidity, compactUsd),
  }),
  figure({
    title: "Curve",
    help: "Progress towards graduation",
    width: 56,
    sortsBy: "progress",
    isIn: (listing) => listing !== "graduated",
    cell: curveCell,
  }),
  figure({ title: "Holders", width: 48, sortsBy: "holders", cell: ({ holders }) => known(holders, compact) }),
  ...SHARES.map(({ id, name, of, definition }) =>
    figure({
      title: name,
      help: definition,
      width: 38,
      cell: (coin) => known(of(coin), (share) => shareCell(coin, id, share)),
    }),
  ),
  {
    title: "Risks",
    alignRight: true,
    help: "Warnings that no column shows",
    width: 50,
    cell: (coin, shown) => (
      <WarningMarks
        coin={coin}
        hasColumn={(kind) => SHARES.some(({ id, name }) => id === kind && shown.some(({ title }) => title === name))}
      />
    ),
  },
  {
    title: "Links",
    help: "Its launchpad, and the links that its creator gave",
    width: 73,
    cell: ({ mint, launchpad, links }) => <LinksCell mint={mint} launchpad={launchpad} links={links} />,
  },
  { title: "Address", width: 84, cell: ({ mint }) => <Mint mint={mint} /> },
  figure({
    title: "Buy",
    width: 46,
    cell: ({ mint, symbol, launchpad }) => <BuyCell mint={mint} symbol={symbol} launchpad={launchpad} />,
  }),
];

/** A narrow pane keeps the first of these. A column that is not named here always stays. */
const KEPT_LONGEST =
  "Why,After post,Followed,30s,Age,B/S,Top 10,Trend,Inflow,Dev,Holders,Bundle,Sniper,Curve,Liq,Vol,Links,Address".split(
    ",",
  );
/** What each listing needs before its other figures. */
const NEEDED: Partial<Record<Listing, string>> = { graduating: "Curve", graduated: "Liq" };

export function coinColumns(
  listing: Listing,
  order: CoinOrder | null,
  choose: (sort: CoinSort) => void,
  hasFollowed: boolean,
): Column<Coin>[] {
  return COLUMNS.filter(({ title, isIn }) => (title === FOLLOWED ? hasFollowed : (isIn?.(listing) ?? true))).map(
    ({ sortsBy, ...column }) => {
      const isSorted = sortsBy !== undefined && sortsBy === order?.sort;
      const place = KEPT_LONGEST.indexOf(column.title) + 1 || undefined;
      const dropOrder = place && (isSorted || column.title === NEEDED[listing] ? 1.5 : place);
      // The newest coin has the least age.
      const direction = (sortsBy === "age") === order?.reversed ? "descending" : "ascending";
      const sort: Column<Coin>["sort"] = sortsBy && {
        direction: isSorted ? direction : undefined,
        choose: () => choose(sortsBy),
      };
      return { ...column, dropOrder, sort };
    },
  );
}
