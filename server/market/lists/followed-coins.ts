import type { CoinState } from "../coins/coin-state";
import { LIST_LENGTH, type Ranking } from "./coin-ranking";

/** A filter on trades lists a coin only once it has been followed, so contenders must always get some places. */
const PLACES_FOR_CONTENDERS = LIST_LENGTH / 3;

/** The first of each, then the second of each, and so on. */
function inTurns(lists: CoinState[][]): CoinState[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, at) => lists.flatMap((list) => list[at] ?? [])).flat();
}

/** Which coins of several lists have their trades followed. Together they get no more places than one list has. */
export function followedAmong(rankings: Ranking[], onScreen: CoinState[]): CoinState[] {
  const listed = inTurns(rankings.map(({ coins }) => coins));
  const contenders = inTurns(rankings.map((ranking) => ranking.contenders));
  const inOrder = new Set([
    // A launch is followed before the client has seen it, since each trade that is missed costs a call.
    ...listed.slice(0, rankings.length),
    ...contenders.slice(0, PLACES_FOR_CONTENDERS),
    ...onScreen.filter((coin) => listed.includes(coin)),
    ...contenders,
    ...listed,
  ]);
  return [...inOrder].slice(0, LIST_LENGTH);
}
