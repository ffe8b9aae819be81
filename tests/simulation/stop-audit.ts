import { assemble } from "../../practice/chain/message";
import type { Level } from "../../protocol/trading/strategy";
import type { PositionExits } from "../../server/automation/exits/exit-runner";
import { armedLevels } from "../../server/automation/exits/levels";
import { isTakeProfit } from "../../protocol/trading/levels";
import { marketCapUsd } from "../../server/automation/resting/resting-runner";
import type { OpenPosition } from "../../server/positions/ledger";
import type { OrdersTable } from "../../server/store/schema";
import { poolFor } from "../../server/wallets/balances";
import type { Ending } from "./audit";
import { USER } from "./mortal-server";
import { payablePart, saleValue } from "../../server/venues/sale-cap";

/** A time limit that has only just run out may still be on its way. */
const SELLING_MS = 2_000;
const DUST = 5_000_000n;
export const levelsOf = ({ plan }: OrdersTable): Level[] => JSON.parse(plan!);

export type Stage = Pick<Ending, "engine" | "world" | "coins">;

/** A curve that was short of SOL took only part of it, and the rest is still to sell. */
export const wasCutShort = ({ plan }: OrdersTable) => plan?.includes('"unsold"') ?? false;

/** The chain itself is asked what the holding would fetch, or as much of it as can be sold. */
function valueOnChain(
  { engine, world: { chain, floor }, coins }: Stage,
  { walletId, mint }: PositionExits,
  held: bigint,
) {
  if (engine.wallets.isPaper(walletId)) {
    // The chain cannot simulate a sale of tokens that nobody holds. They are worth no more than at its spot price.
    const atSpot = BigInt(Math.ceil(floor.state(floor.coins.get(mint)!).price * Number(held)));
    const pool = engine.prices.peek(mint)?.pool;
    return pool && payablePart(pool, held) < held ? saleValue(pool, held) : atSpot;
  }
  const { address } = engine.wallets.get(walletId)!;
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

function valueOnPaper({ engine }: Stage, { walletId, mint }: PositionExits, held: bigint) {
  const pool = poolFor(
    engine.execution.balancesOf(engine.wallets.get(walletId)!),
    mint,
    engine.prices.peek(mint)!.pool!,
  );
  return saleValue(pool, held);
}

export function isPastStopLoss(stage: Stage, exits: PositionExits) {
  const { position } = stage.engine.positionStore.get(exits.walletId, exits.mint);
  const stop = armedLevels(exits.state).find(({ id }) => id === "sl");
  if (!stop || !position?.bought) return false;
  // Until the node tells of a sale that has landed, the books hold tokens that the chain cannot value.
  const { floor } = stage.world;
  const wallet = stage.engine.wallets.get(exits.walletId)!;
  const isSelling = stage.engine.outbox.pendingOf(wallet.id, exits.mint).some(({ origin }) => origin === "manual");
  if (isSelling && wallet.address && floor.holding(floor.coins.get(exits.mint)!, wallet.address) < position.bought)
    return false;
  return valueOnChain(stage, exits, position.bought) * 100n <= position.entryCost * BigInt(100 - stop.trigger);
}

/** The peak, the market cap and the creator's sale are the server's own findings: it cannot know what happened while it was down. */
function isCrossed(ending: Ending, exits: PositionExits, position: OpenPosition, { id, trigger }: Level) {
  if (id === "creator") return exits.state.saved.creatorSold;
  if (id === "post_deleted") return ending.deletedPosts.has(position.context.postId!);
  if (id === "time" && Date.parse(position.boughtAt!) > ending.engine.clock.now()) {
    // After a restart with the date set back, only the server's own count of the time is left.
    return ending.engine.exits.runner.factsOf(exits).heldMs > trigger * 1_000 + SELLING_MS;
  }
  if (id === "time") return ending.now - Date.parse(ending.trueDate(position.boughtAt!)) > trigger * 1_000 + SELLING_MS;
  if (id === "sl_cap")
    return (marketCapUsd(ending.engine.prices.peek(exits.mint), ending.engine.solPrice.usd) ?? Infinity) <= trigger;
  const tookProfit = (order: OrdersTable) =>
    order.subject === exits.id && order.status === "filled" && levelsOf(order).some((sold) => isTakeProfit(sold.id));
  if (id === "sl_gain" || (id === "breakeven" && ending.orders.some(tookProfit)))
    return valueOnChain(ending, exits, position.bought) * 100n <= position.entryCost * BigInt(100 + trigger);
  if (id !== "sl" && id !== "trailing") return false;
  const base = id === "sl" ? position.entryCost : (BigInt(exits.state.saved.peak ?? 0) * position.bought) / 10n ** 24n;
  return valueOnChain(ending, exits, position.bought) * 100n <= base * BigInt(100 - trigger);
}

function* obstructedStopsHaveSold({ orders, dueStops }: Ending, { id, walletId, mint }: PositionExits) {
  const filled = orders.filter(
    (order) => order.status === "filled" && order.wallet_id === walletId && order.mint === mint,
  );
  for (const { level, at } of dueStops.filter(({ positionId }) => positionId === id)) {
    const ends = (order: OrdersTable) =>
      order.action === "buy" || (order.subject === id && levelsOf(order).some((sold) => sold.id === level.id));
    if (!filled.some((order) => order.settled_at! >= at && ends(order)))
      yield `${id} forgot its obstructed ${level.id}`;
  }
}

/** A further buy calls off the rest of a sale that a short curve took only part of. */
function isRestCalledOff({ orders }: Ending, sale: OrdersTable) {
  // The rest is owed from the moment that a cut-short sale fills, and a sale of that rest was made later still.
  const isRest = sale.plan!.includes('"owed"');
  if (!isRest && !(sale.status === "filled" && wasCutShort(sale))) return false;
  const owedSince = isRest ? sale.created_at : sale.settled_at!;
  return orders.some(
    ({ action, status, wallet_id, mint, settled_at }) =>
      action === "buy" &&
      status === "filled" &&
      wallet_id === sale.wallet_id &&
      mint === sale.mint &&
      settled_at! >= owedSince,
  );
}

/** With the faults over, nothing may still be merely trying. */
export function* crossedStopsHaveSold(ending: Ending) {
  const { engine, orders } = ending;
  for (const exits of engine.exits.runner.all()) {
    const { position } = engine.positionStore.get(exits.walletId, exits.mint);
    if (!position?.bought) continue;
    // Where the curve has next to no SOL left, saying so is all that a stop can do.
    if (exits.state.obstacle && valueOnChain(ending, exits, position.bought) < DUST) continue;
    // The chain still has the SOL that paper sales have drained, but paper is not paid twice from it.
    if (
      exits.state.obstacle &&
      engine.wallets.isPaper(exits.walletId) &&
      valueOnPaper(ending, exits, position.bought) < DUST
    )
      continue;
    const attempts = orders.filter(({ subject }) => subject === exits.id);
    const sold = attempts.filter((order) => order.status === "filled" && !wasCutShort(order)).flatMap(levelsOf);
    for (const level of exits.state.config.levels) {
      const spent = sold.some(({ id, sellPercent }) => id === level.id && sellPercent < 100);
      if (!spent && isCrossed(ending, exits, position, level))
        yield `${exits.id} is past its ${level.id} level and unsold`;
    }
    const last = attempts.at(-1);
    const isUnfinished = last && (last.status !== "filled" || wasCutShort(last)) && !isRestCalledOff(ending, last);
    if (isUnfinished && levelsOf(last).some(({ id }) => !isTakeProfit(id))) yield `${exits.id} gave up on its stop`;
    yield* obstructedStopsHaveSold(ending, exits);
    if (engine.halts.of(USER)) yield `${exits.id} was not sold by the panic`;
  }
}
