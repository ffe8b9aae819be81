import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { Coin } from "../../../protocol/market/coin";
import { hiddenBy } from "../../../protocol/market/hidden";
import { settingsOrDefaults } from "../../state/account";
import { chip } from "../../ui/controls/controls.css";

const REASONS = { coins: "You have hidden this coin", developers: "You have hidden its developer's coins" };

/** For a hidden coin that is shown all the same, because it is held, watched or asked for. */
export function HiddenMark({ coin }: { coin: Pick<Coin, "mint" | "developer"> }): ReactNode {
  const list = useValue(() => hiddenBy(settingsOrDefaults().hidden, coin));
  return (
    list && (
      <span className={chip({ look: "notice" })} title={REASONS[list]}>
        Hidden
      </span>
    )
  );
}
