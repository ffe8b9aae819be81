import type { ReactNode } from "react";
import { CoinList } from "./CoinList";
import { Toolbar } from "./Toolbar";

export function Tokens(): ReactNode {
  return (
    <>
      <Toolbar />
      <CoinList />
    </>
  );
}
