import { useValue } from "@legendapp/state/react";
import { Briefcase } from "lucide-react";
import type { ReactNode } from "react";
import { sum } from "../../../protocol/solana/money";
import type { WalletFunds } from "../../../protocol/wallets/wallet";
import { followPositions } from "../../services/trading/follow-positions";
import { funds$, onPaper, walletById } from "../../state/account";
import { signedSol } from "../../state/trading/amount-text";
import { positionCount, positionList } from "../../state/trading/positions";
import { positionTarget } from "../../state/trading/target";
import { counted, toneOf } from "../../ui/display/format";
import { clipped, tone } from "../../ui/styles/text.css";
import type { Pane } from "../pane";
import { lazyBody } from "../shared/lazy-body";
import { positionCommands } from "./commands";
import { numberCommands } from "./number-commands";

function realisedToDate(funds: readonly WalletFunds[]): bigint {
  const counted = funds.filter(({ walletId }) => walletById(walletId)?.paper === onPaper());
  return sum(counted.map(({ realisedLamports }) => BigInt(realisedLamports)));
}

function Summary(): ReactNode {
  const count = useValue(positionCount);
  const realised = useValue(() => funds$.pick(realisedToDate));
  const paper = useValue(onPaper);
  if (count === undefined) return null;
  return (
    <span className={clipped}>
      {counted(count, "position")}
      {realised !== undefined && realised !== 0n && (
        <span title="Over all time and every wallet, closed positions and the fees of failed orders included">
          {" "}
          · <span className={tone[toneOf(realised)]}>{signedSol(realised)} SOL</span> realised to date
          {paper && " on paper"}
        </span>
      )}
    </span>
  );
}

export const positionsPane: Pane = {
  id: "positions",
  title: "Positions",
  key: "p",
  path: "positions",
  Icon: Briefcase,
  navigationOrder: 4,
  Body: lazyBody("positions", async () => (await import("./Positions")).Positions),
  Summary,
  list: positionList,
  target: () => positionTarget(positionList.current()),
  commands: [...positionCommands, ...numberCommands],
  start: followPositions,
};
