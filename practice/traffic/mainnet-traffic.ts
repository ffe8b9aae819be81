import type { Address } from "../../protocol/solana/address";
import type { TransactionRecord } from "../chain/record";
import { type CoinIdea, inventPumpKind, type MadeUpCoin, type TradingFloor } from "../market/trading-floor";
import { SOL } from "../market/crowd";
import { pumpSwap } from "../programs/pump/sdk";
import type { Random } from "../random";
import { countAround, padLogs } from "./bulk";
import { BusyCoin, type Prospects } from "./busy-coin";
import {
  LAUNCHES,
  NEW_POOLS,
  NEWEST,
  perSlot,
  PUMP_LOAD,
  PUMPSWAP_LOAD,
  SHARE_OF_LAUNCHES,
  tradesPerSecond,
} from "./figures";
import { OldPools } from "./old-pools";

/** Five minutes' worth. */
export const TRAFFIC_RECORDS_KEPT = 120_000;

const OLDER_COINS = { atFirst: 25, most: 340, clearedAtOnce: 30 };
const POOLS_AT_FIRST = 3;
const MOST_APPEAL = 300;
const HELD_TRADES_PER_SECOND = 1;
/** The opening history is thin, so that the net starts in a few seconds. */
const OPENING_SHARE = 0.02;
const SYLLABLES = "ba ko mi nu zo li fa re tu gi wa so pi de ya hu".split(" ");

/** Launches, trades and failures at the rates that pump and PumpSwap have on mainnet. */
export class MainnetTraffic {
  /** Oldest first, as are the other lists. */
  private newest: BusyCoin[] = [];
  private older: BusyCoin[] = [];
  private pools: BusyCoin[] = [];
  private readonly steady = new Map<Address, { busy: BusyCoin; perSecond: number }>();
  private oldPools: OldPools | undefined;
  private slotsToLaunch = 0;
  private curveTradesOwed = 0;

  constructor(
    private readonly floor: TradingFloor,
    private readonly random: Random,
  ) {}

  /** Keeps a pump coin trading at this rate, around its present price. The trades count towards the totals. */
  keepBusy(coin: MadeUpCoin, perSecond: number): void {
    this.floor.keep(coin);
    this.steady.set(coin.mint, {
      busy: new BusyCoin(this.floor, this.random, coin, { appeal: 1, peak: 1 }),
      perSecond,
    });
  }

  /** Fills the block that is being built. */
  step(opening: boolean): void {
    const { floor, random } = this;
    const share = opening ? OPENING_SHARE : 1;
    this.oldPools ??= this.openMarket();
    const records = floor.chain.recordsOf(() => this.tradeInPoolsAndOpenings(share));
    const inPools = records.filter(({ transaction }) => transaction.message.accountKeys.includes(pumpSwap.id));
    this.oldPools.addTransactions(countAround(random, share * perSlot(PUMPSWAP_LOAD.perSecond)) - inPools.length);

    const made = records.filter((record) => record.meta.err === null && !inPools.includes(record)).length;
    this.curveTradesOwed = Math.max(0, this.curveTradesOwed + share * perSlot(tradesPerSecond(PUMP_LOAD)) - made);
    for (; this.curveTradesOwed >= 1; this.curveTradesOwed--) {
      this.draw(random.chance(NEWEST.shareOfPump) ? this.newest : this.older)?.trade();
    }
    this.regroup();
  }

  private tradeInPoolsAndOpenings(share: number): void {
    const { random } = this;
    if (--this.slotsToLaunch <= 0) {
      this.slotsToLaunch += random.between(0.2, 1.8) / perSlot(LAUNCHES.perSecond);
      this.newest.push(this.launch());
    }
    for (const busy of [...this.newest, ...this.older, ...this.pools]) busy.step();
    for (const { busy, perSecond } of this.steady.values()) {
      busy.step();
      for (let left = countAround(random, perSlot(perSecond)); left > 0; left--) busy.trade();
    }
    for (let left = countAround(random, share * perSlot(NEW_POOLS.tradesPerSecond)); left > 0; left--) {
      this.draw(this.pools)?.trade();
    }
  }

  /** Launches the coins that are already there when the history begins. */
  private openMarket(): OldPools {
    const { floor, random } = this;
    this.older = Array.from({ length: OLDER_COINS.atFirst }, () => this.launch());
    const graduate = (): BusyCoin => {
      const busy = new BusyCoin(floor, random, this.create({ launchpad: "pump" }), { appeal: MOST_APPEAL, peak: 1 });
      floor.complete(busy.coin);
      busy.migrate();
      this.pools.push(busy);
      return busy;
    };
    for (let count = 1; count < POOLS_AT_FIRST; count++) graduate();
    const model = graduate();
    const trade = floor.chain.recordsOf(() => model.trade()).find(({ meta }) => !meta.err) as TransactionRecord;
    return new OldPools(floor.chain, random, { trade, failure: model.failedBuy() });
  }

  /** A few coins draw most of the trades, and those are the ones that rise. */
  private inventProspects(): Prospects {
    if (this.random.chance(SHARE_OF_LAUNCHES.graduating)) return { appeal: MOST_APPEAL, peak: Infinity };
    const appeal = Math.min(MOST_APPEAL, 1 / (1 - this.random.fraction()) ** 2);
    return { appeal, peak: appeal ** 0.35 };
  }

  private launch(): BusyCoin {
    return BusyCoin.opened(this.floor, this.random, this.create(inventPumpKind(this.random)), this.inventProspects());
  }

  private create(kind: Omit<CoinIdea, "name" | "symbol">): MadeUpCoin {
    const { floor, random } = this;
    const word = Array.from({ length: 4 }, () => random.pick(SYLLABLES)).join("");
    const idea = { ...kind, name: `Simulated ${word}`, symbol: word.toUpperCase() };
    const firstBuy = random.chance(SHARE_OF_LAUNCHES.creatorBuys) ? Math.round(random.skewed(0.1, 3) * SOL) : 0;
    let coin!: MadeUpCoin;
    const [record] = floor.chain.recordsOf(() => (coin = floor.launch(idea, BigInt(firstBuy))));
    if (record) padLogs(record, random.between(LAUNCHES.leastBytes, LAUNCHES.mostBytes));
    return coin;
  }

  private draw(coins: BusyCoin[]): BusyCoin | undefined {
    let rest = this.random.fraction() * coins.reduce((total, { weight }) => total + weight, 0);
    return coins.find(({ weight }) => (rest -= weight) < 0);
  }

  private regroup(): void {
    this.older.push(...this.newest.splice(0, Math.max(0, this.newest.length - NEWEST.coins)));
    this.pools.push(...[...this.newest, ...this.older].filter(({ inPool }) => inPool));
    this.newest = this.newest.filter(({ inPool }) => !inPool);
    this.older = this.older.filter(({ inPool }) => !inPool);
    if (this.pools.length > NEW_POOLS.count) this.retire(this.pools.splice(0, 1));
    if (this.older.length > OLDER_COINS.most) this.retire(this.older.splice(0, OLDER_COINS.clearedAtOnce));
  }

  /** A coin that a user has traded is never cleared away, and keeps trading. */
  private retire(retired: BusyCoin[]): void {
    for (const { coin } of retired) {
      if (!coin.kept) this.floor.retire(coin, 0);
      else if (!this.steady.has(coin.mint)) this.keepBusy(coin, HELD_TRADES_PER_SECOND);
    }
  }
}
