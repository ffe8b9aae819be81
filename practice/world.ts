import { type Cancel, type Clock, repeat } from "../protocol/base/clock";
import { JITO_TIP_ACCOUNTS } from "../protocol/solana/programs";
import { rentFor } from "./chain/accounts";
import { Chain, type SavedChain, SLOT_MS } from "./chain/chain";
import { Drills } from "./drills";
import { SeededMarket } from "./market/seeded-market";
import { type MadeUpCoin, TradingFloor } from "./market/trading-floor";
import { SOL_PRICE_ACCOUNT, solPriceAccount } from "./programs/pyth";
import { Random } from "./random";
import { BlueskyNetwork } from "./social/bluesky-network";
import { Ipfs } from "./social/ipfs";
import { XNetwork } from "./social/x-network";
import { MainnetTraffic, TRAFFIC_RECORDS_KEPT } from "./traffic/mainnet-traffic";

export interface SavedWorld extends SavedChain {
  coins: MadeUpCoin[];
}

export interface WorldOptions {
  clock: Clock;
  seed: number;
  /** No seeded market: only drills, and any traffic, move prices. */
  quiet: boolean;
  /** Adds as many launches and trades as pump and PumpSwap have on mainnet. */
  traffic?: "mainnet";
  saved?: SavedWorld;
}

const HISTORY_SLOTS = 500;
const SLOTS_PER_SOL_PRICE = 50;
const SLOTS_PER_SWEEP = 150;
const SOL_PRICE_USD = 150;
const LONGEST_CATCH_UP_MS = 5_000;

/** The practice net without its network: a test can drive it directly, on any clock. */
export class World {
  readonly ipfs = new Ipfs();
  readonly x = new XNetwork(this.ipfs);
  readonly bluesky = new BlueskyNetwork();
  readonly chain: Chain;
  readonly floor: TradingFloor;
  readonly drills: Drills;
  readonly traffic: MainnetTraffic | undefined;
  private readonly seededMarket: SeededMarket | undefined;
  private readonly clock: Clock;

  constructor({ clock, seed, quiet, traffic, saved }: WorldOptions) {
    // A restored net must not invent the same addresses and signatures again.
    const random = new Random(seed + (saved?.slot ?? 0) * 7_919);
    this.clock = clock;
    this.chain = new Chain(clock, random, saved, traffic && TRAFFIC_RECORDS_KEPT);
    for (const address of JITO_TIP_ACCOUNTS) if (!this.chain.get(address)) this.chain.fund(address, rentFor(0));
    this.floor = new TradingFloor(this.chain, this.ipfs, random, saved?.coins);
    this.drills = new Drills(this.chain, this.floor, this.x);
    this.seededMarket = quiet ? undefined : new SeededMarket(this.floor, this.x, this.bluesky, random);
    this.traffic = traffic && new MainnetTraffic(this.floor, random);
  }

  /** Plays the opening history, then makes a block every slot until it is cancelled. */
  start(): Cancel {
    const startMs = this.clock.now();
    for (let age = this.seededMarket || this.traffic ? HISTORY_SLOTS : 0; age > 0; age--) {
      this.chain.backdated(startMs - age * SLOT_MS, () => this.step({ opening: true }));
    }
    this.publishSolPrice();
    this.chain.produceBlock();
    return this.traffic ? this.keepPace() : repeat(this.clock, SLOT_MS, () => this.step());
  }

  /** Makes up for the time that busy blocks take, or the traffic would fall short of its rates. */
  private keepPace(): Cancel {
    const { clock } = this;
    let dueAt = clock.monotonic();
    let cancel: Cancel;
    const wait = (): void => {
      dueAt = Math.max(dueAt + SLOT_MS, clock.monotonic() - LONGEST_CATCH_UP_MS);
      cancel = clock.after(Math.max(0, dueAt - clock.monotonic()), () => {
        wait();
        this.step();
      });
    };
    wait();
    return () => cancel();
  }

  private step({ opening = false } = {}): void {
    this.seededMarket?.step();
    this.traffic?.step(opening);
    if (!opening && this.chain.slot % SLOTS_PER_SWEEP === 0) this.floor.sweep();
    if (this.chain.slot % SLOTS_PER_SOL_PRICE === 0) this.publishSolPrice();
    this.chain.produceBlock();
  }

  private publishSolPrice(): void {
    const swell = this.seededMarket ? Math.sin(this.chain.slot / 2_000) : 0;
    this.chain.put(SOL_PRICE_ACCOUNT, solPriceAccount(SOL_PRICE_USD + swell, this.chain.now()));
  }
}
