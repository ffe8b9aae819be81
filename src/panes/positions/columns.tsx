import type { Position } from "../../../protocol/trading/position";
import { signedSol, sol } from "../../state/trading/amount-text";
import { type PositionView, type Sort, totalPnl } from "../../state/trading/position-figures";
import { changePositionView } from "../../state/trading/positions";
import { Age } from "../../ui/display/Age";
import { compact, MINUS, percent, toneOf, UNKNOWN } from "../../ui/display/format";
import type { Column } from "../../ui/lists/columns";
import { muted, tone } from "../../ui/styles/text.css";
import { CoinCell, DeveloperCell, MarketCapCell, PositionNumber, PostButton, WalletCell } from "./cells";
import { DeveloperSoldMark, PriceFlag, ProtectionFlag } from "./flags";

function percentText(change: number | null): string {
  if (change === null) return UNKNOWN;
  return change >= 99.95 ? `+${compact(change)}%` : `${change < 0 ? MINUS : "+"}${percent(change)}`;
}

const MARKET_CAP = "Entry → MC";
const DEVELOPER = "Dev";
const PAPER_MARK_WIDTH = 46;

export function positionColumns(view: Pick<PositionView, "sort" | "reversed">, hasPaper: boolean): Column<Position>[] {
  function sortBy(sort: Sort): Column<Position>["sort"] {
    const chosen = sort === view.sort;
    const ascends = (sort === "number" || sort === "symbol") !== view.reversed;
    return {
      direction: chosen ? (ascends ? "ascending" : "descending") : undefined,
      choose: () => changePositionView({ sort, reversed: chosen && !view.reversed }),
    };
  }
  return [
    {
      title: "#",
      help: "Press g and then this number, from any pane",
      width: 12,
      sort: view.sort === "number" && !view.reversed ? undefined : sortBy("number"),
      cell: (position) => <PositionNumber position={position} />,
    },
    {
      title: "Coin",
      width: hasPaper ? 72 + PAPER_MARK_WIDTH : 72,
      grows: true,
      sort: sortBy("symbol"),
      cell: (position, shown) => {
        const lacks = (column: string): boolean => !shown.some(({ title }) => title === column);
        return (
          <CoinCell position={position}>
            {lacks(MARKET_CAP) && <PriceFlag position={position} asIcon />}
            {lacks(DEVELOPER) && position.developerSold && <DeveloperSoldMark />}
          </CoinCell>
        );
      },
    },
    {
      title: MARKET_CAP,
      help: "The average market cap at which you bought, and the market cap now",
      width: 108,
      dropOrder: 2,
      cell: (position) => <MarketCapCell position={position} />,
    },
    {
      title: "P&L SOL",
      help: "Realised and unrealised, net of all fees",
      width: 56,
      dropOrder: 1,
      alignRight: true,
      cell: (position) => <span className={tone[toneOf(totalPnl(position))]}>{signedSol(totalPnl(position))}</span>,
    },
    {
      title: "P&L %",
      help: "Of what was invested",
      width: 48,
      alignRight: true,
      sort: sortBy("pnl"),
      cell: ({ PnLData: { percentageChange: change } }) => (
        <span className={tone[toneOf(change)]}>{percentText(change)}</span>
      ),
    },
    {
      title: "Value",
      help: "The SOL that selling it all now would return",
      width: 52,
      dropOrder: view.sort === "value" ? 0 : 3,
      alignRight: true,
      sort: sortBy("value"),
      cell: ({ valueLamports }) => sol(valueLamports),
    },
    {
      title: "Age",
      width: 28,
      dropOrder: 5,
      alignRight: true,
      cell: ({ openedAt }) => <Age since={openedAt} short className={muted} />,
    },
    {
      title: "Stop",
      help: "Whether a stop protects it, and how far the price must fall to pass that stop",
      width: 96,
      cell: (position) => !position.folded && <ProtectionFlag positionId={position.id} inTable />,
    },
    {
      title: DEVELOPER,
      help: "Whether the developer has sold any",
      width: 44,
      dropOrder: 4,
      cell: (position) => <DeveloperCell position={position} />,
    },
    { title: "Wallet", width: 64, dropOrder: 6, cell: (position) => <WalletCell position={position} /> },
    {
      title: "Post",
      help: "The author of the post that it was bought on",
      width: 96,
      dropOrder: 7,
      cell: (position) => <PostButton position={position} />,
    },
  ];
}
