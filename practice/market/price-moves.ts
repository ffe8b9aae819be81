import type { Address } from "../../protocol/solana/address";
import { type AccountSource, Draft } from "../chain/accounts";
import { namedAddress } from "../chain/addresses";
import { assemble, type Instruction } from "../chain/message";
import { leastAmount } from "./least-amount";
import { isMayhemCurve, reprice } from "./mayhem";
import type { MadeUpCoin, TradingFloor } from "./trading-floor";
import { SOL } from "./crowd";

const WHALE = namedAddress("whale");
const LARGEST_BUY = BigInt(1_000_000 * SOL);
/** A move counts as made within a thousandth of a percent. */
const TOLERANCE = 1e-5;

/** What the accounts would be after a transaction, or null if it would fail. */
function preview(floor: TradingFloor, accounts: AccountSource, payer: Address, steps: Instruction[]): Draft | null {
  const { fault, draft } = floor.chain.simulate(assemble(payer, steps, "", String), accounts);
  return fault ? null : draft;
}

/** One buy, just large enough to bring `shortfallOf` to 0. Does nothing and returns false if the curve would end first. */
export function buyUntil(
  floor: TradingFloor,
  coin: MadeUpCoin,
  buyer: Address,
  shortfallOf: (state: { price: number; sold: number }) => number,
): boolean {
  const rich = new Draft(floor.chain);
  floor.ensureFunds(buyer, 0n);
  const wallet = floor.chain.get(buyer);
  rich.set(buyer, wallet && { ...wallet, lamports: 2n * LARGEST_BUY });
  const stateAfter = (amount: bigint): ReturnType<TradingFloor["state"]> | null => {
    const after = preview(floor, rich, buyer, floor.launchpadOf(coin).buy(rich, coin.mint, buyer, amount));
    return after && floor.state(coin, after);
  };
  const shortfallAt = (candidate: bigint): number => {
    const state = stateAfter(candidate);
    if (state === null) return Infinity;
    return state.stage === "complete" ? -Infinity : shortfallOf(state);
  };
  const amount = leastAmount(LARGEST_BUY, shortfallAt, shortfallOf(floor.state(coin)), BigInt(SOL));
  const state = stateAfter(amount);
  return state !== null && state.stage !== "complete" && shortfallOf(state) <= 0 && floor.buy(coin, buyer, amount);
}

/** Holders sell out one after another, the last only in part. Nothing is sold unless the target can be met. */
function sellDownTo(floor: TradingFloor, coin: MadeUpCoin, target: number): boolean {
  const sales: [Address, bigint][] = [];
  let accounts: AccountSource = floor.chain;
  // The creator sells last, because some exits fire on a creator's sale.
  const isCreator = (wallet: Address): number => Number(wallet === coin.creator || wallet === coin.signer);
  const sellers = [...coin.buyers].reverse().sort((a, b) => isCreator(a) - isCreator(b));
  for (const seller of sellers) floor.ensureFunds(seller, 0n);
  for (const seller of sellers) {
    const held = floor.holding(coin, seller);
    const base = accounts;
    const after = (tokens: bigint): Draft | null =>
      preview(floor, base, seller, floor.launchpadOf(coin).sell(base, coin.mint, seller, tokens));
    const shortfallOf = (state: AccountSource | null): number =>
      state ? floor.state(coin, state).price - target : Infinity;
    const soldOut = held > 0n ? after(held) : null;
    if (!soldOut) continue;
    if (shortfallOf(soldOut) <= 0) {
      sales.push([seller, leastAmount(held, (tokens) => shortfallOf(after(tokens)), shortfallOf(base), held / 2n)]);
      return sales.every(([who, tokens]) => floor.sell(coin, who, tokens));
    }
    sales.push([seller, held]);
    accounts = soldOut;
  }
  return false;
}

/** Moves the price within the block that is being built. Returns false, having done nothing, if it cannot. */
export function movePrice(floor: TradingFloor, coin: MadeUpCoin, percent: number): boolean {
  const { stage, price } = floor.state(coin);
  const target = price * (1 + percent / 100);
  if (stage === "complete") return false;
  if (Math.abs(percent / 100) < TOLERANCE) return true;
  if (percent > 0) return buyUntil(floor, coin, WHALE, (state) => target - state.price);
  if (sellDownTo(floor, coin, target)) return true;
  // A mayhem curve may be too short of SOL for anyone to sell it down.
  return isMayhemCurve(floor, coin) && reprice(floor, coin, target / price);
}

/** The creator sells everything, and every other made-up holder follows. Returns false if nobody could sell. */
export function dump(floor: TradingFloor, coin: MadeUpCoin): boolean {
  const sellers = [...new Set([coin.creator, ...coin.buyers])];
  return sellers.map((seller) => floor.sellOut(coin, seller)).includes(true);
}
