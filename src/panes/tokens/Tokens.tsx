import { useValue } from "@legendapp/state/react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { CoinList } from "./CoinList";
import { MissingCoins } from "./watchlist/MissingCoins";
import { PinnedPost } from "./posts/PinnedPost";
import { hasRoom$, isSideBySide } from "./side-by-side";
import { SideBySide } from "./SideBySide";
import * as css from "./Tokens.css";
import { Toolbar } from "./Toolbar";

/** Below this, one list with all of its columns tells more than three with few. */
const SIDE_BY_SIDE_FROM_PX = 1_500;

export function Tokens(): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const measure = (): void => hasRoom$.set((body.current?.clientWidth ?? 0) >= SIDE_BY_SIDE_FROM_PX);
    const observer = new ResizeObserver(measure);
    if (body.current) observer.observe(body.current);
    measure();
    return () => {
      observer.disconnect();
      hasRoom$.set(false);
    };
  }, []);
  return (
    <div ref={body} className={css.body}>
      <Toolbar />
      <PinnedPost />
      <MissingCoins />
      {useValue(isSideBySide) ? <SideBySide /> : <CoinList />}
    </div>
  );
}
