import { shortAddress } from "../../protocol/address";
import type { Coin, CoinEntry } from "../../protocol/coin";
import { SOL_DECIMALS } from "../../protocol/money";
import { WRAPPED_SOL } from "../../protocol/programs";
import { isoTime } from "../store/database";
import type { CoinState } from "./coin-book";

/** In raw quote units. */
export const marketCapOf = ({ price, supply }: CoinState): number | null => (price === null ? null : price * supply);

export function toEntry(state: CoinState, solUsd: number | null): CoinEntry {
  const { mint, name, symbol, launchpad, created_at, marketCap } = toCoin({ ...state, tally: null }, solUsd);
  return { mint, name, symbol, launchpad, created_at, marketCap };
}

/** A coin as clients see it. */
export function toCoin(state: CoinState, solUsd: number | null): Coin {
  const { mint, name, symbol, image, launchpad, stage, price, progress, supply, tally, createdAt } = state;
  const priced = solUsd !== null && state.quoteMint === WRAPPED_SOL;
  const usd = (lamports: number | undefined): number | null =>
    priced && lamports !== undefined ? Math.round((lamports / 10 ** SOL_DECIMALS) * solUsd) : null;
  const percent = (fraction: number): number => Math.round(fraction * 10_000) / 100;
  const share = (tokens: number | undefined): number | null => (tokens === undefined ? null : percent(tokens / supply));
  const held = tally?.holders.figures();
  return {
    mint,
    name: name || shortAddress(mint),
    symbol: symbol || shortAddress(mint),
    img: image,
    launchpad,
    stage,
    created_at: createdAt === null ? null : isoTime(createdAt),
    marketCap: usd(price === null ? undefined : price * supply),
    volume: usd(tally?.volume),
    holders: held?.holders ?? null,
    bondingCurveProgress: progress === null ? null : percent(progress),
    devWalletPercent: share(held?.dev),
    top10Percent: share(held?.top10),
    bundlePercentage: share(held?.bundle),
    sniperPercentage: share(held?.snipers),
    riskLevel: null,
    warnings: [],
  };
}
