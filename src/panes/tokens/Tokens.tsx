import type { ReactNode } from "react";
import { CoinList } from "./CoinList";
import { MissingCoins } from "./MissingCoins";
import { Toolbar } from "./Toolbar";

export function Tokens(): ReactNode {
  return (
    <>
      <Toolbar />
      <MissingCoins />
      <CoinList />
    </>
  );
}
