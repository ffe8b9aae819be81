import type { CoinIdea, MadeUpCoin } from "../../practice/market/trading-floor";
import { crowd } from "../../practice/market/crowd";
import type { Random } from "../../practice/random";
import { World } from "../../practice/world";
import type { Clock } from "../../protocol/base/clock";
import { wallets } from "./mortal-server";

export const STARTING_LAMPORTS = 10_000_000_000n;
const EARLY_BUY = 3_500_000_000n;

type Kind = Omit<CoinIdea, "name" | "symbol">;

const PUMP_KINDS: Kind[] = [
  { launchpad: "pump", token2022: false },
  { launchpad: "pump", cashback: true },
  { launchpad: "pump", kind: "holderRewards" },
  { launchpad: "pump", kind: "feeSharing" },
  { launchpad: "pump", kind: "mayhem" },
];
const OTHER_KINDS: Kind[] = [
  { launchpad: "bonk", token2022: false },
  { launchpad: "ray" },
  { launchpad: "believe", token2022: false },
  { launchpad: "believe" },
];

/** A pump coin and one of another launchpad. The world's own seed is fixed, so that derived addresses repeat. */
export function stage(clock: Clock, random: Random) {
  const world = new World({ clock, seed: 1, quiet: true });
  world.start();
  const { floor, chain } = world;
  const coins: MadeUpCoin[] = [PUMP_KINDS, OTHER_KINDS].map((kinds) => {
    const kind = random.pick(kinds);
    return floor.launch({ ...kind, name: "Coin", symbol: kind.launchpad.toUpperCase() });
  });
  for (const coin of coins) {
    for (const buyer of [coin.creator, ...crowd.slice(0, 4)]) floor.buy(coin, buyer, EARLY_BUY);
    if (!random.chance(0.2)) continue;
    floor.complete(coin);
    floor.migrate(coin);
  }
  for (const { address } of wallets) chain.fund(address, STARTING_LAMPORTS);
  chain.produceBlock();
  return { world, coins };
}
