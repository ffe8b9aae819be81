import { assemble } from "../../practice/chain/message";
import type { Level } from "../../protocol/trading/strategy";
import type { PositionExits } from "../../server/automation/exits/position-exits";
import { isTakeProfit } from "../../server/automation/exits/triggers";
import type { OpenPosition } from "../../server/positions/ledger";
import type { OrdersTable } from "../../server/store/schema";
import type { Ending } from "./audit";
import { USER } from "./mortal-server";

/** A time limit that has only just run out may still be on its way. */
const SELLING_MS = 2_000;
const DUST = 5_000_000n;
export const levelsOf = ({ plan }: OrdersTable): Level[] => JSON.parse(plan!);

export type Stage = Pick<Ending, "engine" | "world" | "coins">;

/** A curve that was short of SOL took only part of it, and the rest is still to sell. */
export const wasCutShort = ({ plan }: OrdersTable) => plan?.includes('"unsold"') ?? false;

/** The chain itself is asked what the holding would fetch, or as much of it as can be sold. */
function valueOnChain(
  { world: { chain, floor }, coins }: Stage,
  { wallet: { address }, mint }: PositionExits,
  held: bigint,
) {
  function proceeds(tokens: bigint) {
    const sale = floor.launchpadOf(coins.find((coin) => coin.mint === mint)!).sell(chain, mint, address, tokens);
    const { draft, fee, fault } = chain.simulate(assemble(address, sale, "", String));
    return fault ? null : draft.get(address)!.lamports + fee - chain.get(address)!.lamports;
  }
  const whole = proceeds(held);
  if (whole !== null) return whole;
  let payable = 0n;
  for (let step = held / 2n; step > held / 1_000n; step /= 2n) if (proceeds(payable + step) !== null) payable += step;
  return payable === 0n ? 0n : proceeds(payable)!;
}

export function isPastStopLoss(stage: Stage, guard: PositionExits) {
  const { position } = stage.engine.positionStore.get(guard.wallet.id, guard.mint);
  const stop = guard.armed().find(({ id }) => id === "sl");
  if (!stop || !position?.bought) return false;
  return valueOnChain(stage, guard, position.bought) * 100n <= position.entryCost * BigInt(100 - stop.trigger);
}

/** The peak and the creator's sale are the server's own findings: it cannot know what happened while it was down. */
function isCrossed(ending: Ending, guard: PositionExits, position: OpenPosition, { id, trigger }: Level) {
  if (id === "creator") return guard.memory.creatorSold;
  if (id === "time") return ending.now - Date.parse(ending.trueDate(position.boughtAt!)) > trigger * 1_000 + SELLING_MS;
  if (id !== "sl" && id !== "trailing") return false;
  const base = id === "sl" ? position.entryCost : (BigInt(guard.memory.peak ?? 0) * position.bought) / 10n ** 24n;
  return valueOnChain(ending, guard, position.bought) * 100n <= base * BigInt(100 - trigger);
}

function* obstructedStopsHaveSold({ orders, dueStops }: Ending, { id, wallet, mint }: PositionExits) {
  const filled = orders.filter(
    (order) => order.status === "filled" && order.wallet_id === wallet.id && order.mint === mint,
  );
  for (const { level, at } of dueStops.filter(({ positionId }) => positionId === id)) {
    const ends = (order: OrdersTable) =>
      order.action === "buy" || (order.subject === id && levelsOf(order).some((sold) => sold.id === level.id));
    if (!filled.some((order) => order.settled_at! >= at && ends(order)))
      yield `${id} forgot its obstructed ${level.id}`;
  }
}

/** With the faults over, nothing may still be merely trying. */
export function* crossedStopsHaveSold(ending: Ending) {
  const { engine, orders } = ending;
  for (const guard of engine.exitStore.all()) {
    const { position } = engine.positionStore.get(guard.wallet.id, guard.mint);
    if (!position?.bought) continue;
    // Where the curve has next to no SOL left, saying so is all that a stop can do.
    if (guard.obstacle && valueOnChain(ending, guard, position.bought) < DUST) continue;
    const tries = orders.filter(({ subject }) => subject === guard.id);
    const sold = tries.filter((order) => order.status === "filled" && !wasCutShort(order)).flatMap(levelsOf);
    for (const level of guard.plan().levels) {
      const spent = sold.some(({ id, sellPercent }) => id === level.id && sellPercent < 100);
      if (!spent && isCrossed(ending, guard, position, level))
        yield `${guard.id} is past its ${level.id} level and unsold`;
    }
    const last = tries.at(-1);
    if (last && (last.status !== "filled" || wasCutShort(last)) && levelsOf(last).some(({ id }) => !isTakeProfit(id)))
      yield `${guard.id} gave up on its stop`;
    yield* obstructedStopsHaveSold(ending, guard);
    if (engine.halts.of(USER)) yield `${guard.id} was not sold by the panic`;
  }
}
