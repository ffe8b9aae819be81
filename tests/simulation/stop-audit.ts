import { assemble } from "../../practice/chain/message";
import type { Level } from "../../protocol/strategy";
import type { Guard } from "../../server/automation/guard";
import { isTakeProfit } from "../../server/automation/triggers";
import type { OrdersTable } from "../../server/store/schema";
import type { OpenPosition } from "../../server/trading/ledger";
import type { Ending } from "./audit";
import { USER } from "./mortal-server";

/** A time limit that has only just run out may still be on its way. */
const SELLING_MS = 2_000;
export const levelsOf = ({ plan }: OrdersTable): Level[] => JSON.parse(plan!);

/** The chain itself is asked what the holding would fetch. */
function valueOnChain(
  { world: { chain, floor }, coins }: Ending,
  { wallet: { address }, mint }: Guard,
  tokens: bigint,
) {
  const sale = floor.launchpadOf(coins.find((coin) => coin.mint === mint)!).sell(chain, mint, address, tokens);
  const { draft, fee } = chain.simulate(assemble(address, sale, "", String));
  return draft.get(address)!.lamports + fee - chain.get(address)!.lamports;
}

/** The peak and the creator's sale are the server's own findings: it cannot know what happened while it was down. */
function isCrossed(ending: Ending, guard: Guard, position: OpenPosition, { id, trigger }: Level) {
  if (id === "creator") return guard.memory.creatorSold;
  if (id === "time") return ending.now - Date.parse(position.boughtAt!) > trigger * 1_000 + SELLING_MS;
  if (id !== "sl" && id !== "trailing") return false;
  const base = id === "sl" ? position.entryCost : (BigInt(guard.memory.peak ?? 0) * position.bought) / 10n ** 24n;
  return valueOnChain(ending, guard, position.bought) * 100n <= base * BigInt(100 - trigger);
}

function* obstructedStopsHaveSold({ orders, dueStops }: Ending, { id, wallet, mint }: Guard) {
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
  for (const guard of engine.guards.all()) {
    const { position } = engine.books.get(guard.wallet.id, guard.mint);
    if (!position?.bought) continue;
    const tries = orders.filter(({ subject }) => subject === guard.id);
    const sold = tries.filter(({ status }) => status === "filled").flatMap(levelsOf);
    for (const level of guard.plan().levels) {
      const spent = sold.some(({ id, sellPercent }) => id === level.id && sellPercent < 100);
      if (!spent && isCrossed(ending, guard, position, level))
        yield `${guard.id} is past its ${level.id} level and unsold`;
    }
    const last = tries.at(-1);
    if (last && last.status !== "filled" && levelsOf(last).some(({ id }) => !isTakeProfit(id)))
      yield `${guard.id} gave up on its stop`;
    yield* obstructedStopsHaveSold(ending, guard);
    if (engine.halts.of(USER)) yield `${guard.id} was not sold by the panic`;
  }
}
