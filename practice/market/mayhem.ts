import type { BondingCurve } from "@pump-fun/pump-sdk";
import type { Address } from "../../protocol/solana/address";
import { larger } from "../../protocol/solana/money";
import { fromBn } from "../programs/anchor";
import { curveOf, withCurve } from "../programs/pump/curve-account";
import { MAYHEM_AGENT, pump } from "../programs/pump/sdk";
import { readTokenAccount } from "../programs/token-layouts";
import type { Random } from "../random";
import type { MadeUpCoin, TradingFloor } from "./trading-floor";

export const isMayhemCurve = (floor: TradingFloor, coin: MadeUpCoin): boolean =>
  coin.kind === "mayhem" && floor.state(coin).stage === "curve";

type Reserves = Partial<Record<"virtualQuoteReserves" | "realQuoteReserves", bigint>>;

function rewrite({ chain }: TradingFloor, mint: Address, curve: BondingCurve, changed: Reserves): void {
  const account = chain.get(curveOf(mint));
  if (!account) return;
  const taken = fromBn(curve.realQuoteReserves) - fromBn(changed.realQuoteReserves ?? curve.realQuoteReserves);
  const data = withCurve(account.data, { ...curve, ...changed });
  chain.put(curveOf(mint), { ...account, lamports: account.lamports - taken, data });
}

/** pump's agent resets a mayhem curve's virtual SOL, so that the price moves with no trade. False if it cannot. */
export function reprice(floor: TradingFloor, { mint }: MadeUpCoin, factor: number): boolean {
  const curve = pump.read<BondingCurve>(floor.chain, curveOf(mint));
  const virtual = Number(fromBn(curve.virtualQuoteReserves)) * factor;
  if (virtual <= Number(fromBn(curve.realQuoteReserves))) return false;
  rewrite(floor, mint, curve, { virtualQuoteReserves: BigInt(Math.round(virtual)) });
  return true;
}

/** One of the agent's random trades, after which it may reset the price. */
export function agentTrades(floor: TradingFloor, coin: MadeUpCoin, random: Random): void {
  const lamports = random.skewed(0.05, 0.5) * 1e9;
  if (random.chance(0.5)) floor.buy(coin, MAYHEM_AGENT, BigInt(Math.round(lamports)));
  else floor.sell(coin, MAYHEM_AGENT, BigInt(Math.round(lamports / floor.state(coin).price)));
  if (isMayhemCurve(floor, coin)) reprice(floor, coin, random.skewed(0.96, 1.05));
}

/** The largest holding that is not a made-up trader's, or 0. */
export function largestUserHolding({ chain }: TradingFloor, { mint, creator, buyers }: MadeUpCoin): bigint {
  const madeUp = new Set([curveOf(mint), MAYHEM_AGENT, creator, ...buyers]);
  return [...chain.accounts.values()]
    .flatMap((account) => readTokenAccount(account) ?? [])
    .filter((token) => token.mint === mint && !madeUp.has(token.owner))
    .reduce((most, { amount }) => larger(most, amount), 0n);
}

/** Leaves the price as it is, and real SOL for half of what selling these tokens would take. */
export function drain(floor: TradingFloor, { mint }: MadeUpCoin, tokens: bigint): void {
  const curve = pump.read<BondingCurve>(floor.chain, curveOf(mint));
  const sale = (tokens * fromBn(curve.virtualQuoteReserves)) / (fromBn(curve.virtualTokenReserves) + tokens);
  rewrite(floor, mint, curve, { realQuoteReserves: sale / 2n });
}
