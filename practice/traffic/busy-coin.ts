import type { Address } from "../../protocol/solana/address";
import { namedAddress } from "../chain/addresses";
import type { TransactionRecord } from "../chain/record";
import { agentTrades, isMayhemCurve } from "../market/mayhem";
import type { MadeUpCoin, TradingFloor } from "../market/trading-floor";
import { SOL } from "../market/crowd";
import type { Random } from "../random";
import { countAround, padLogs, quickSignature } from "./bulk";
import { failuresPerTrade, PUMP_LOAD, PUMPSWAP_LOAD, SHARE_OF_LAUNCHES, tradeBytes } from "./figures";

export interface Prospects {
  /** How much it is traded, beside other coins of its age. */
  appeal: number;
  /** The multiple of its first price that buyers push it towards. At Infinity it graduates. */
  peak: number;
}

const traders = Array.from({ length: 1_000 }, (_, index) => namedAddress(`mainnet trader ${index}`));
/** A bot that always bids more than it has, so its trades fail. */
const LOSING_BOT = namedAddress("losing bot");
const LOSING_BID = BigInt(1_000_000 * SOL);
const SNIPER_SLOTS = 3;
const MIGRATION_SLOTS = 12;
/** At this age a coin draws half the trades that it did at first. */
const HALF_INTEREST_SLOTS = 50;
const FADING_SLOTS = 1_500;
const AGENT_SHARE_OF_TRADES = 0.1;

/** A pump coin under mainnet's traffic. Its trades run through the programs; its failures are copies of one that did. */
export class BusyCoin {
  inPool: boolean;
  private age = 0;
  private firstPrice: number;
  private completedAt: number | undefined;
  private failure: TransactionRecord | undefined;
  private readonly holders: Address[];

  constructor(
    private readonly floor: TradingFloor,
    private readonly random: Random,
    readonly coin: MadeUpCoin,
    private prospects: Prospects,
    /** How many snipers buy in each of the slots to come. */
    private readonly snipers: number[] = [],
  ) {
    const { stage, price } = floor.state(coin);
    this.inPool = stage === "pool";
    this.firstPrice = price;
    // Those who bought a kept coin before stay in, so that a drill can still make it fall.
    this.holders = coin.kept ? [] : [...coin.buyers];
  }

  /** Takes a coin that has just launched, and makes any bundle's purchases in the same slot. */
  static opened(floor: TradingFloor, random: Random, coin: MadeUpCoin, prospects: Prospects): BusyCoin {
    const sniped = random.chance(SHARE_OF_LAUNCHES.sniped);
    const snipers = Array.from({ length: SNIPER_SLOTS }, (_, slot) => (sniped ? random.whole(slot ? 0 : 1, 2) : 0));
    const busy = new BusyCoin(floor, random, coin, prospects, snipers);
    if (random.chance(SHARE_OF_LAUNCHES.bundled)) for (let left = random.whole(1, 5); left > 0; left--) busy.buy();
    return busy;
  }

  /** How likely it is to get the next trade, relative to other coins. */
  get weight(): number {
    const closed = this.age <= 1 + SNIPER_SLOTS || this.completedAt !== undefined;
    return closed ? 0 : this.prospects.appeal / (this.age + HALF_INTEREST_SLOTS);
  }

  /** Call this once in each slot, from the launch's on. */
  step(): void {
    if (this.age++ > 0) for (let left = this.snipers.shift() ?? 0; left > 0; left--) this.buy();
    if (this.age >= (this.completedAt ?? Infinity) + MIGRATION_SLOTS) this.migrate();
  }

  migrate(): void {
    if (this.floor.state(this.coin).stage === "complete") this.floor.migrate(this.coin);
    this.inPool = true;
    this.firstPrice = this.floor.state(this.coin).price;
    this.prospects = { ...this.prospects, peak: 1 };
    this.completedAt = this.failure = undefined;
  }

  trade(): void {
    const { floor, random, coin, holders } = this;
    const { stage, price } = floor.state(coin);
    // A drill or a user may have filled the curve, too.
    if (stage !== "curve" && !this.inPool) return void (this.completedAt ??= this.age);
    if (isMayhemCurve(floor, coin) && random.chance(AGENT_SHARE_OF_TRADES)) {
      if (this.perform(() => agentTrades(floor, coin, random))) return;
    }
    const aim = this.firstPrice * this.prospects.peak ** (FADING_SLOTS / (FADING_SLOTS + this.age));
    const [seller] = random.chance(price < aim ? 0.3 : 0.7)
      ? holders.splice(random.whole(0, holders.length - 1), 1)
      : [];
    if (!seller || !this.perform(() => floor.sell(coin, seller, floor.holding(coin, seller)))) this.buy();
  }

  /** The record of a purchase that has failed. */
  failedBuy(): TransactionRecord {
    if (this.failure) return this.failure;
    const { floor, coin } = this;
    const { chain } = floor;
    floor.ensureFunds(LOSING_BOT, 0n);
    const bid = floor.launchpadOf(coin).buy(chain, coin.mint, LOSING_BOT, LOSING_BID);
    const [record] = chain.recordsOf(() => chain.perform(LOSING_BOT, bid));
    if (!record?.meta.err) throw new Error(`A bid for ${coin.symbol} that should have failed did not`);
    padLogs(record, (this.inPool ? PUMPSWAP_LOAD : PUMP_LOAD).failedBytes);
    return (this.failure = record);
  }

  private buy(): void {
    const buyer = this.random.pick(traders);
    const sol = this.random.skewed(0.02, this.prospects.peak === Infinity ? 6 : 2);
    const bought = this.perform(() => this.floor.buy(this.coin, buyer, BigInt(Math.round(sol * SOL))));
    if (bought && !this.holders.includes(buyer)) this.holders.push(buyer);
  }

  /** Each trade comes with its share of failed attempts at the same coin. */
  private perform(trade: () => unknown): boolean {
    const { random } = this;
    const { chain } = this.floor;
    const load = this.inPool ? PUMPSWAP_LOAD : PUMP_LOAD;
    const record = chain.recordsOf(trade).at(-1);
    if (!record || record.meta.err) return false;
    padLogs(record, tradeBytes(load));
    for (let left = countAround(random, failuresPerTrade(load)); left > 0; left--) {
      if (this.failure) chain.addCopy(this.failure, quickSignature(random));
      else this.failedBuy();
    }
    return true;
  }
}
