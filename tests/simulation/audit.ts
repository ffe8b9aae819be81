import type { Engine } from "../../cli/wiring/engine";
import type { TransactionRecord } from "../../practice/chain/record";
import type { MadeUpCoin } from "../../practice/market/trading-floor";
import type { World } from "../../practice/world";
import { sum } from "../../protocol/solana/money";
import type { Position } from "../../protocol/trading/position";
import type { OrdersTable } from "../../server/store/schema";
import type { DueStop } from "./due-stops";
import { USER, wallets } from "./mortal-server";
import { rulesKeepTheirWord } from "./rule-audit";
import type { RuleScenario } from "./rule-scenario";
import type { Scenario } from "./scenario";
import { STARTING_LAMPORTS } from "./stage";
import { crossedStopsHaveSold, levelsOf, wasCutShort } from "./stop-audit";
import { isOnChain } from "../../server/execution/order-store";
import { paperAddsUp } from "./paper-audit";

const UNSEEN_RENT = 20_000_000n;

export interface Ending {
  engine: Engine;
  world: World;
  coins: MadeUpCoin[];
  scenario: Scenario;
  ruleScenario: RuleScenario;
  deletedPosts: Set<string>;
  orders: OrdersTable[];
  /** Every transaction that the server got onto the chain. */
  landed: TransactionRecord[];
  positions: Position[];
  dueStops: DueStop[];
  now: number;
  trueDate: (date: string) => string;
}

function* ordersAgreeWithChain({ orders, landed, scenario }: Ending) {
  const records = new Map(landed.map((record) => [record.transaction.signatures[0], record]));
  for (const { trade_id, status, signature } of orders.filter(isOnChain)) {
    const record = records.get(signature!);
    const truth = record ? (record.meta.err ? "failed" : "filled") : signature ? "expired" : "refused";
    if (status !== truth) yield `order ${trade_id} is ${status}, but the chain has it ${truth}`;
    records.delete(signature!);
    if (scenario.answers.get(trade_id)?.some((answer) => answer.signature !== signature))
      yield `order ${trade_id} was answered in two ways`;
  }
  for (const signature of records.keys()) yield `transaction ${signature} landed with no order`;
}

function* nothingFillsTwice({ orders }: Ending) {
  for (const subject of new Set(orders.map((order) => order.subject))) {
    if (!subject || subject.startsWith("rule:")) continue;
    const tries = orders
      .filter((order) => order.subject === subject)
      .sort((a, b) => a.created_at.localeCompare(b.created_at));
    const filled = tries.filter((order) => order.status === "filled" && !wasCutShort(order));
    if (tries.some((order, at) => at > 0 && order.created_at < tries[at - 1]!.settled_at!))
      yield `${subject} had two orders in flight`;
    if (subject.startsWith("resting")) {
      if (filled.length > 1) yield `${subject} filled twice`;
      continue;
    }
    const { wallet_id, mint } = tries[0]!;
    const resets = orders.filter(
      (order) =>
        order.action === "buy" &&
        order.plan &&
        order.status === "filled" &&
        order.wallet_id === wallet_id &&
        order.mint === mint,
    );
    // A buy that brings its own levels sets them afresh.
    const era = ({ settled_at }: OrdersTable) => resets.filter((buy) => buy.settled_at! < settled_at!).length;
    const fired = filled.flatMap((order) =>
      levelsOf(order).flatMap(({ id, trigger, sellPercent }) =>
        sellPercent < 100 ? `${id} ${trigger} ${era(order)}` : [],
      ),
    );
    if (new Set(fired).size < fired.length) yield `${subject} fired a level twice`;
  }
}

async function* balancesAgreeWithChain({ engine, world, coins, scenario, positions, orders }: Ending) {
  const fills = await engine.db.selectFrom("fills").selectAll().execute();
  for (const { id, address } of wallets) {
    const onChain = world.chain.get(address)!.lamports;
    const changes = fills
      .filter(({ wallet_id }) => wallet_id === id)
      .map(
        (fill) =>
          BigInt(fill.swap_lamports) * (fill.kind === "sell" ? 1n : -1n) -
          sum([fill.network_fee_lamports, fill.other_cost_lamports, fill.rent_lamports].map(BigInt)),
      );
    const booked = STARTING_LAMPORTS + scenario.outsideLamports.get(id)! + sum(changes);
    const shown = engine.portfolio.fundsOf(USER).find(({ walletId }) => walletId === id)!.balanceLamports;
    // Fills read from balances need not add up, but must never flatter. Outside transfers could be taken for proceeds.
    const unread = orders.some(({ wallet_id, status, error }) => wallet_id === id && status === "filled" && error);
    const addsUp = unread
      ? booked <= onChain + UNSEEN_RENT || scenario.outsideLamports.get(id) !== 0n
      : booked === onChain;
    if (!addsUp || shown !== String(onChain)) yield `${id} has ${onChain} lamports, books ${booked} and shows ${shown}`;
    for (const coin of coins) {
      const position = positions.find(({ walletId, mint }) => walletId === id && mint === coin.mint);
      const held = world.floor.holding(coin, address);
      // If its notification was lost, a gift's coming or going is found only by the token lists, which are seldom read.
      const onlyGifts =
        scenario.gifts.has(`${id} ${coin.mint}`) && !engine.positionStore.get(id, coin.mint).position?.bought;
      const soldUnseen = scenario.soldOutside.get(`${id} ${coin.mint}`) ?? 0n;
      if (onlyGifts && BigInt(position?.balanceRaw ?? 0) <= held + soldUnseen) continue;
      if (BigInt(position?.balanceRaw ?? 0) !== held)
        yield `${id} holds ${held} of ${coin.symbol}, and shows ${position?.balanceRaw}`;
    }
  }
}

/** Every rule that the run broke. */
export async function audit(ending: Ending) {
  const broken = [...ordersAgreeWithChain(ending), ...nothingFillsTwice(ending), ...crossedStopsHaveSold(ending)];
  for await (const fault of balancesAgreeWithChain(ending)) broken.push(fault);
  for await (const fault of paperAddsUp(ending)) broken.push(fault);
  for await (const fault of rulesKeepTheirWord(ending)) broken.push(fault);
  return broken;
}
