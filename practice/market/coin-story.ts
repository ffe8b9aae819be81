import type { Address } from "../../protocol/solana/address";
import type { Random } from "../random";
import { crowd, SOL } from "./crowd";
import { type Plot, regulars } from "./regulars";
import type { MadeUpCoin } from "./trading-floor";

export type StoryCoin = Pick<MadeUpCoin, "creator" | "signer" | "buyers" | "kept">;

/** Where one coin's trades are made: on the chain, or in the history's model of it. */
export interface CoinMarket {
  /** Its curve is full, and it has no pool yet. */
  isComplete(): boolean;
  holding(trader: Address): bigint;
  buy(trader: Address, lamports: bigint): void;
  sell(trader: Address, tokens: bigint): void;
  sellOut(trader: Address): void;
  migrate(): void;
  /** Offers the next trade to a mayhem coin's agent. Returns whether it took it. */
  offerToAgent?(): boolean;
}

interface Chapter {
  slots: number;
  tradesPerSlot: number;
  /** The share of trades that are buys. */
  buying: number;
  largestBuySol: number;
  /** The insiders sell everything as the chapter opens. */
  dump?: boolean;
}

const quiet: Chapter = { slots: 1_500, tradesPerSlot: 0.05, buying: 0.52, largestBuySol: 0.6 };
const fade: Chapter = { slots: 250, tradesPerSlot: 0.12, buying: 0.35, largestBuySol: 0.8 };
const panic: Chapter = { slots: 250, tradesPerSlot: 0.9, buying: 0.02, largestBuySol: 0.4, dump: true };
const dying: Chapter = { slots: 1_500, tradesPerSlot: 0.04, buying: 0.15, largestBuySol: 0.3 };
/** A coin that a user holds keeps trading for ever. */
const afterlife: Chapter = { slots: Infinity, tradesPerSlot: 0.15, buying: 0.56, largestBuySol: 1.2 };

const PLOTS = {
  dud: [{ slots: 60, tradesPerSlot: 0.2, buying: 0.75, largestBuySol: 1.2 }, dying],
  pop: [{ slots: 150, tradesPerSlot: 0.35, buying: 0.8, largestBuySol: 2.5 }, fade, quiet],
  rug: [{ slots: 200, tradesPerSlot: 0.3, buying: 0.85, largestBuySol: 2.5 }, panic, dying],
  run: [
    { slots: 120, tradesPerSlot: 0.5, buying: 0.85, largestBuySol: 3.5 },
    { slots: 50, tradesPerSlot: 0.4, buying: 0.45, largestBuySol: 2 },
    { slots: 330, tradesPerSlot: 0.55, buying: 0.82, largestBuySol: 5 },
    { slots: 900, tradesPerSlot: 0.25, buying: 0.6, largestBuySol: 5 },
  ],
} satisfies Record<Plot, Chapter[]>;

export const SNIPER_SLOTS = 3;
const MIGRATION_SLOTS = 12;

/** How one coin's life goes, a slot at a time. */
export class CoinStory<Coin extends StoryCoin = MadeUpCoin> {
  private readonly chapters: Chapter[];
  private readonly insiders: string[];
  /** Set for a developer with a habit, who sells at this age and at no other. */
  private readonly creatorSellsAt: number | undefined;
  private age = 0;
  private slotsInChapter = 0;
  private slotsComplete = 0;

  /** With no plot, the coin is an old one that only drifts. */
  constructor(
    private readonly market: CoinMarket,
    private readonly random: Random,
    readonly coin: Coin,
    readonly plot?: Plot,
  ) {
    this.chapters = plot ? [...PLOTS[plot]] : [];
    const bundled = plot === "rug" ? random.whole(3, 6) : random.pick([0, 0, 0, 1, 2]);
    const slots = regulars.find(({ wallet }) => wallet === coin.creator)?.sellsAfterSlots;
    if (plot && slots !== undefined) this.creatorSellsAt = Math.round(slots * random.between(0.7, 1.3));
    this.insiders = [
      coin.creator,
      ...(coin.signer ? [coin.signer] : []),
      ...Array.from({ length: bundled }, () => random.pick(crowd)),
    ];
  }

  get ended(): boolean {
    return this.chapters.length === 0 && !this.coin.kept;
  }

  step(): void {
    const { market, random, coin } = this;
    if (this.plot && this.age <= SNIPER_SLOTS) return this.open(this.age++);
    if (market.isComplete()) {
      if (++this.slotsComplete >= MIGRATION_SLOTS) market.migrate();
      return;
    }
    if (this.age++ === this.creatorSellsAt) market.sellOut(coin.creator);
    const chapter = this.chapters[0] ?? afterlife;
    if (chapter.dump && this.slotsInChapter === 0) {
      for (const insider of this.insiders) market.sellOut(insider);
    }
    if (random.chance(Math.max(chapter.tradesPerSlot, coin.kept ? afterlife.tradesPerSlot : 0))) this.trade(chapter);
    if (++this.slotsInChapter >= chapter.slots) {
      this.chapters.shift();
      this.slotsInChapter = 0;
    }
  }

  /** The creator and the bundle buy in the launch slot, and snipers in the next three. */
  private open(age: number): void {
    const snipers = this.random.chance(this.plot === "dud" ? 0.2 : 0.6) ? [this.random.pick(crowd)] : [];
    for (const buyer of age === 0 ? this.insiders : snipers) this.buy(buyer, 0.2, this.plot === "rug" ? 3 : 1.6);
  }

  private trade({ buying, largestBuySol }: Chapter): void {
    const { market, random, coin } = this;
    if (market.offerToAgent?.()) return;
    if (random.chance(buying)) return this.buy(random.pick(crowd), 0.06, largestBuySol);
    const waiting = this.plot === "rug" ? this.insiders : this.creatorSellsAt === undefined ? [] : [coin.creator];
    const holders = coin.buyers.filter((buyer) => !waiting.includes(buyer));
    if (holders.length === 0) return;
    const seller = random.pick(holders);
    market.sell(seller, market.holding(seller) / random.pick([1n, 1n, 2n, 3n]));
  }

  private buy(buyer: string, leastSol: number, mostSol: number): void {
    this.market.buy(buyer, BigInt(Math.round(this.random.skewed(leastSol, mostSol) * SOL)));
  }
}
