import type { Command } from "../../commands/command";
import { explain } from "../../commands/dispatch";
import { coinNameOf, walletNameOf } from "../../services/trading/order-text";
import { notLoaded } from "../../state/account";
import { MOST_NUMBERED } from "../../state/trading/position-numbers";
import { positionCount, positionNumbered, showPosition } from "../../state/trading/positions";
import { plain } from "../../ui/display/format";

/** It runs even with no such position, and leaves no cursor, so that the "s 5" typed after it sells nothing else. */
function goToPosition(number: number): Command {
  return {
    id: `go.position.${number}`,
    title: `Go to position ${number}`,
    group: "Positions",
    keys: [`g ${number}`],
    keysOnly: true,
    get hint() {
      return plain(positionNumbered(number)?.symbol ?? "");
    },
    detail() {
      const position = positionNumbered(number);
      return position && `${coinNameOf(position)} · ${walletNameOf(position)}`;
    },
    run() {
      const position = positionNumbered(number);
      showPosition(position?.id);
      if (!position)
        explain(positionCount() === undefined ? notLoaded("positions") : `You have no position ${number}.`);
    },
  };
}

export const numberCommands = Array.from({ length: MOST_NUMBERED }, (_, at) => goToPosition(at + 1));
