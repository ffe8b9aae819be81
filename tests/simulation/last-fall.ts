import { dump } from "../../practice/market/price-moves";
import type { Random } from "../../practice/random";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import type { VirtualClock } from "../support/virtual-clock";
import type { Tally } from "./faulty-network";
import { USER } from "./mortal-server";
import type { RealNode } from "./real-node";
import { isPastStopLoss, type Stage } from "./stop-audit";

/** Long enough to find a socket silent or late, and to poll instead. */
const NOTICED_WITHIN_MS = 7_000;

/** Every coin falls while the node has one lasting fault. Each stop must then fire, or say why it cannot. */
export async function lastFall(stage: Stage, node: RealNode, clock: VirtualClock, random: Random, tally: Tally) {
  const { engine, world, coins } = stage;
  if (random.chance(0.75)) node.misbehave();
  else
    node.damageChance = random.pick([
      { reply: 1, notification: 0 },
      { reply: 0, notification: 1 },
    ]);
  for (const coin of coins) dump(world.floor, coin);
  await clock.advance(NOTICED_WITHIN_MS);

  const { protections } = engine.automation.stateOf(USER, defaultSettings);
  const broken = protections.flatMap(({ positionId, walletId, mint, state, warning }) => {
    if (!isPastStopLoss(stage, engine.exitIndex.get(walletId, mint)!)) return [];
    tally(`due stop ${state}`);
    const isHonest = state === "selling" || (state !== "protected" && warning !== null);
    return isHonest ? [] : `${positionId} is past its stop and reads ${state}`;
  });
  node.recover();
  node.damageChance = { reply: 0, notification: 0 };
  return broken;
}
