import type { Position } from "../../../protocol/trading/position";
import { signedSol, sol } from "../../state/trading/amount-text";
import { type PositionView, type Sort, totalPnl } from "../../state/trading/position-figures";
import { changePositionView } from "../../state/trading/positions";
import { Age } from "../../ui/display/Age";
import { compact, signedPercent, toneOf } from "../../ui/display/format";
import type { Column } from "../../ui/lists/columns";
import { muted, tone } from "../../ui/styles/text.css";
import { CoinCell, DeveloperCell, MarketCapCell, PositionNumber, PostButton, WalletCell } from "./cells";
import { ProtectionFlag } from "./flags";

const percentText = (change: number | null): string =>
  change !== null && change >= 99.995 ? `+${compact(change)}%` : signedPercent(change);

export function positionColumns(view: Pick<PositionView, "sort" | "reversed">): Column<Position>[] {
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
      cell: (position) => <PositionNumber position={position} />,
    },
    {
      title: "Coin",
      width: 64,
      grows: true,
      sort: sortBy("symbol"),
      cell: (position) => <CoinCell position={position} />,
    },
    {
      title: "Entry → MC",
      help: "The average market cap at which you bought, and the market cap now",
      width: 114,
      dropOrder: 0,
      cell: (position) => <MarketCapCell position={position} />,
    },
    {
      title: "P&L SOL",
      help: "Realised and unrealised, net of all fees",
      width: 60,
      dropOrder: 1,
      alignRight: true,
      cell: (position) => <span className={tone[toneOf(totalPnl(position))]}>{signedSol(totalPnl(position))}</span>,
    },
    {
      title: "P&L %",
      help: "Of what was invested",
      width: 56,
      alignRight: true,
      sort: sortBy("pnl"),
      cell: ({ PnLData: { percentageChange: change } }) => (
        <span className={tone[toneOf(change)]}>{percentText(change)}</span>
      ),
    },
    {
      title: "Value",
      help: "The SOL that selling it all now would return",
      width: 56,
      dropOrder: 2,
      alignRight: true,
      sort: sortBy("value"),
      cell: ({ valueLamports }) => sol(valueLamports),
    },
    {
      title: "Age",
      width: 48,
      dropOrder: 5,
      alignRight: true,
      cell: ({ openedAt }) => <Age since={openedAt} className={muted} />,
    },
    {
      title: "Stop",
      help: "Whether a stop protects it, and how far the price must fall to pass that stop",
      width: 100,
      cell: (position) => !position.folded && <ProtectionFlag positionId={position.id} inTable />,
    },
    {
      title: "Dev",
      help: "Whether the developer has sold any",
      width: 46,
      dropOrder: 3,
      cell: (position) => <DeveloperCell position={position} />,
    },
    { title: "Wallet", width: 64, dropOrder: 4, cell: (position) => <WalletCell position={position} /> },
    {
      title: "Post",
      help: "The author of the post that it was bought on",
      width: 76,
      dropOrder: 6,
      cell: (position) => <PostButton position={position} />,
    },
  ];
}
