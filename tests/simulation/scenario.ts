import { associatedAccount } from "../../practice/chain/addresses";
import { isMayhemCurve, largestUserHolding } from "../../practice/market/mayhem";
import type { MadeUpCoin } from "../../practice/market/trading-floor";
import { movePrice } from "../../practice/market/price-moves";
import { crowd } from "../../practice/market/crowd";
import { ensureTokenAccount, transferTokens } from "../../practice/programs/token";
import type { Random } from "../../practice/random";
import type { World } from "../../practice/world";
import type { Clock } from "../../protocol/base/clock";
import { restingRequestSchema } from "../../protocol/trading/automation";
import { type Order, tradeRequestSchema } from "../../protocol/trading/order";
import type { FaultyNetwork, Tally } from "./faulty-network";
import { type MortalServer, PAPER_WALLET, USER, wallets } from "./mortal-server";

const SOL = 1_000_000_000;

export interface ScenarioParts {
  withPaper: boolean;
  /** Exits have little slippage, and the price often gaps as an order is sent. */
  withTightExits: boolean;
  world: World;
  coins: MadeUpCoin[];
  server: MortalServer;
  network: FaultyNetwork;
  random: Random;
  clock: Clock;
  tally: Tally;
}

/** What the trader, the market and the machines do next, chosen by the seed. */
export class Scenario {
  /** Every answer that the trader got, by trade id. */
  answers = new Map<string, Order[]>();
  /** The SOL that each wallet gained or lost outside Mintwire. */
  outsideLamports = new Map(wallets.map(({ id }) => [id, 0n]));
  /** Each wallet and mint that was given tokens. */
  gifts = new Set<string>();
  /** By wallet and mint, the tokens that were sold from another app. */
  soldOutside = new Map<string, bigint>();
  private requests: object[] = [];

  constructor(private parts: ScenarioParts) {
    const { network, random, withTightExits, coins, world } = parts;
    network.onSend = () => {
      // A tight exit fails only if its own coin falls while it is on its way.
      if (withTightExits && random.chance(0.5)) for (const coin of coins) movePrice(world.floor, coin, -3);
      else if (random.chance(0.12)) this.gap();
    };
  }

  levels() {
    const { random } = this.parts;
    const share = () => random.pick([30, 50, 100]);
    const fall = random.whole(8, 35);
    return {
      ...(fall % 3 === 0 && { breakeven_sell_percentage: 100 }),
      sl_trigger_percentage: fall,
      sl_sell_percentage: random.pick([50, 100, 100]),
      ...(random.chance(0.7) && { tp1_trigger_percentage: random.whole(5, 30), tp1_sell_percentage: share() }),
      ...(random.chance(0.5) && { tp2_trigger_percentage: random.whole(31, 70), tp2_sell_percentage: share() }),
      ...(random.chance(0.3) && {
        trailing_trigger_percentage: random.whole(10, 30),
        trailing_sell_percentage: share(),
      }),
      ...(random.chance(0.2) && { time_trigger_seconds: random.whole(3, 20), time_sell_percentage: share() }),
      ...(random.chance(0.2) && { creator_sell_percentage: share() }),
    };
  }

  /** A position's own stop may also stand at a market cap, or at entry. */
  private ownLevels() {
    const { sl_trigger_percentage: fall, sl_sell_percentage: share, ...others } = this.levels();
    if (fall % 4 === 0) return { ...others, sl_cap_trigger_usd: 12_000 - fall * 150, sl_cap_sell_percentage: share };
    if (fall % 7 === 0) return { ...others, sl_gain_trigger_percentage: fall % 2, sl_gain_sell_percentage: share };
    return { ...others, sl_trigger_percentage: fall, sl_sell_percentage: share };
  }

  act() {
    const { random, network, clock, server } = this.parts;
    const actions: [weight: number, action: () => unknown][] = [
      [6, () => this.buy()],
      [
        2,
        () =>
          this.trade({
            side: "sell",
            amount: random.pick([30, 50, 100]),
            tradingPreferences: { mevProtection: random.chance(0.2) },
          }),
      ],
      [2, () => this.requests.length > 0 && this.send(random.pick(this.requests))],
      [7, () => this.gap()],
      [2, () => this.graduate()],
      [1, () => this.drain()],
      [2, () => this.outside()],
      [1, () => this.editStrategy()],
      [1, () => this.rest()],
      [1, () => (network.downUntil = clock.now() + random.whole(500, 6_000))],
      [1, () => (network.quietUntil = clock.now() + random.whole(500, 8_000))],
      [0.7, () => this.upsetNode()],
      [0.2, () => this.setClockBack()],
      [0.1, () => this.parts.server.ask((engine) => engine.halts.halt(USER))],
    ];
    // The steps that matter follow an action, so that is where crashes are aimed.
    if (random.chance(0.15)) server.life.stepsLeft = random.whole(0, random.pick([6, 30]));
    let pick = random.between(
      0,
      actions.reduce((total, [weight]) => total + weight, 0),
    );
    actions.find(([weight]) => (pick -= weight) <= 0)?.[1]();
  }

  buy() {
    const { random } = this.parts;
    const exits = random.chance(0.2) ? this.ownLevels() : undefined;
    this.trade({
      side: "buy",
      amountLamports: String(random.whole(SOL / 20, SOL)),
      exits,
      tradingPreferences: { mevProtection: random.chance(0.1) },
    });
  }

  private upsetNode() {
    const { network, clock, random } = this.parts;
    network.node.misbehave();
    clock.after(random.whole(1_000, 8_000), () => network.healed || network.node.recover());
  }

  private setClockBack() {
    const { server, tally } = this.parts;
    if (!server.isSetBack) tally("clock set back");
    server.isSetBack = true;
  }

  private place() {
    const { random, coins, withPaper } = this.parts;
    const choice = [...wallets, ...(withPaper ? [PAPER_WALLET, PAPER_WALLET] : [wallets[0]!])];
    return { tokenAddress: random.pick(coins).mint, walletId: random.pick(choice).id };
  }

  private trade(terms: object) {
    const request = { tradeId: `order-${this.requests.length}`, ...this.place(), ...terms };
    this.requests.push(request);
    this.send(request);
    if (this.parts.random.chance(0.15)) this.send(request);
  }

  private send(request: object) {
    this.parts.server.ask(async ({ trades }) => {
      const order = await trades.place(USER, tradeRequestSchema.parse(request));
      this.answers.set(order.tradeId, [...(this.answers.get(order.tradeId) ?? []), order]);
    });
  }

  private rest() {
    const { random, clock } = this.parts;
    const terms = random.chance(0.5) ? { side: "buy", amountLamports: String(SOL / 10) } : { side: "sell", amount: 50 };
    const request = {
      id: `rest-${clock.now()}`,
      marketCapUsd: random.whole(7_000, 16_000),
      expiresInSeconds: 20,
      ...this.place(),
      ...terms,
    };
    this.parts.server.ask(({ resting }) => resting.place(USER, restingRequestSchema.parse(request)));
  }

  private editStrategy() {
    const [levels, replace] = [this.levels(), this.parts.random.chance(0.4)];
    this.parts.server.ask(async ({ strategies, wallets: own }) => {
      const [strategy] = strategies.of(USER);
      if (strategy && !replace) return strategies.update(USER, strategy.id, levels);
      if (strategy) await strategies.remove(USER, strategy.id);
      const { id } = await strategies.create(USER, { name: "Plan", ...levels });
      for (const wallet of own.of(USER)) await strategies.assign(wallet, id);
    });
  }

  /** The price jumps within one block, ahead of whatever is waiting for that block. */
  private gap() {
    const {
      world: { floor },
      coins,
      random,
      tally,
    } = this.parts;
    const coin = random.pick(coins);
    tally("price gap");
    if (random.chance(0.5)) return floor.buy(coin, random.pick(crowd.slice(0, 4)), BigInt(random.whole(1, 12) * SOL));
    for (let sellers = random.whole(1, 5); sellers > 0; sellers--) {
      const seller = random.pick(coin.buyers);
      floor.sellOut(coin, seller);
    }
  }

  private drain() {
    const { world, coins, tally } = this.parts;
    const coin = coins.find((one) => isMayhemCurve(world.floor, one) && largestUserHolding(world.floor, one) > 0n);
    if (!coin) return;
    tally("drained curve");
    world.drills.drain({ mint: coin.mint });
  }

  private graduate() {
    const {
      world: { floor },
      coins,
      random,
      clock,
      tally,
    } = this.parts;
    const coin = random.pick(coins);
    if (floor.state(coin).stage !== "curve") return;
    tally("migration");
    floor.complete(coin);
    clock.after(random.whole(300, 8_000), () => floor.migrate(coin));
  }

  private outside() {
    const {
      world: { chain, floor },
      coins,
      random,
      tally,
    } = this.parts;
    const [coin, { id, address }] = [random.pick(coins), random.pick(wallets)];
    const program = chain.get(coin.mint)!.owner;
    const before = chain.get(address)!.lamports;
    const giver = coin.buyers.find((buyer) => floor.holding(coin, buyer) > 1_000n);
    tally("outside transfer");
    if (random.chance(0.2)) chain.fund(address, BigInt(random.whole(1, SOL)));
    else if (random.chance(0.6)) {
      const [key, held] = [`${id} ${coin.mint}`, floor.holding(coin, address)];
      chain.perform(address, floor.launchpadOf(coin).sell(chain, coin.mint, address, held / 3n));
      this.soldOutside.set(key, (this.soldOutside.get(key) ?? 0n) + held - floor.holding(coin, address));
    } else if (giver) {
      const [from, to] = [giver, address].map((owner) => associatedAccount(owner, coin.mint, program));
      const gift = transferTokens(program, from!, to!, giver, floor.holding(coin, giver) / 100n);
      this.gifts.add(`${id} ${coin.mint}`);
      chain.perform(giver, [ensureTokenAccount(giver, address, coin.mint, program), gift]);
    }
    this.outsideLamports.set(id, this.outsideLamports.get(id)! + chain.get(address)!.lamports - before);
    // A node shows only whole blocks.
    chain.produceBlock();
  }
}
