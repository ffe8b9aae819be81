import { namedAddress } from "../../practice/chain/addresses";
import type { CoinIdea } from "../../practice/market/trading-floor";
import { type Rig, SOL } from "./rig";

export const wallet = (name: string) => namedAddress(`scripted ${name}`);

/** A launch in which the test decides who trades in which slot. Nothing is on the chain until `endSlot`. */
export function scriptLaunch({ world: { floor, chain } }: Rig, idea: Partial<CoinIdea> = {}) {
  const coin = floor.launch({ launchpad: "pump", symbol: "TEST", name: "Test coin", ...idea });
  floor.keep(coin);
  const supply = Number(chain.get(coin.mint)!.data.readBigUInt64LE(36));
  const must = (done: boolean) => {
    if (!done) throw new Error("A scripted trade failed");
  };
  return {
    coin,
    mint: coin.mint,
    creator: coin.creator,
    buy: (trader: string, sol: number) => must(floor.buy(coin, trader, BigInt(Math.round(sol * Number(SOL))))),
    sell: (trader: string, percent = 100) =>
      must(floor.sell(coin, trader, (floor.holding(coin, trader) * BigInt(percent)) / 100n)),
    endSlot(count = 1) {
      for (let slot = 0; slot < count; slot++) chain.produceBlock();
    },
    /** What the chain's own token accounts say that these wallets hold, in percent. */
    share: (...traders: string[]) =>
      Math.round((traders.reduce((sum, trader) => sum + Number(floor.holding(coin, trader)), 0) / supply) * 1e4) / 100,
  };
}

/** The setting under which pump's trades are all heard, whether or not anyone looks. */
export const UNLIMITED = { env: { NODE_CREDITS_PER_MONTH: "0" } };

export const BUDGETS = [
  ["within a budget", {}],
  ["with no limit on credits", UNLIMITED],
] as const;

export const cardOf = (rig: Rig, mint: string) => rig.engine.coinLists.list({ mint })[0]!;

/** The card once it has been on screen for a while. */
export async function shownCard(rig: Rig, mint: string, forMs = 2_000) {
  await rig.clock.finish(rig.engine.coinLists.prepare({ mint }));
  for (let waited = 0; waited < forMs; waited += 500) {
    cardOf(rig, mint);
    await rig.clock.advance(500);
  }
  return cardOf(rig, mint);
}

/** The node's socket is down while this runs. */
export async function duringOutage(rig: Rig, happen: () => void) {
  rig.node.drops = () => true;
  happen();
  await rig.clock.advance(500);
  rig.node.drops = () => false;
  rig.node.restart();
}

/** In dollars, for a coin of a billion tokens with six decimals. */
export const capOnChain = ({ world: { floor } }: Rig, mint: string) =>
  floor.state(floor.coins.get(mint)!).price * 1e6 * 150;

export const BYTES_A_CREDIT = 50_000;

/** Spends credits until this share of a day's allowance is in hand. Returns what has been given up. */
export async function leaveAllowance(rig: Rig, share: number) {
  const { nodeBudget } = rig.engine;
  const { allowanceLeft, creditsPerMonth } = nodeBudget.status();
  nodeBudget.noteSocketBytes((allowanceLeft! - share) * (creditsPerMonth! / 32) * BYTES_A_CREDIT);
  await rig.clock.advance(2_000);
  return rig.engine.status().nodeBudget.givenUp;
}
