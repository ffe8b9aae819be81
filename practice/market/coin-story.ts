import type { Random } from "../random";
import { agentTrades, isMayhemCurve } from "./mayhem";
import { type Plot, regulars } from "./regulars";
import { crowd, type MadeUpCoin, SOL, type TradingFloor } from "./trading-floor";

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
/** A coin that a user holds keeps trading for ever. */
const afterlife: Chapter = { slots: Infinity, tradesPerSlot: 0.15, buying: 0.56, largestBuySol: 1.2 };

const PLOTS = {
  dud: [{ slots: 60, tradesPerSlot: 0.2, buying: 0.75, largestBuySol: 1.2 }, quiet],
  pop: [{ slots: 150, tradesPerSlot: 0.35, buying: 0.8, largestBuySol: 2.5 }, fade, quiet],
  rug: [{ slots: 200, tradesPerSlot: 0.3, buying: 0.85, largestBuySol: 2.5 }, { ...fade, dump: true }, quiet],
  run: [
    { slots: 120, tradesPerSlot: 0.5, buying: 0.85, largestBuySol: 3.5 },
    { slots: 50, tradesPerSlot: 0.4, buying: 0.45, largestBuySol: 2 },
    { slots: 330, tradesPerSlot: 0.55, buying: 0.82, largestBuySol: 5 },
    { slots: 900, tradesPerSlot: 0.25, buying: 0.6, largestBuySol: 5 },
  ],
} satisfies Record<Plot, Chapter[]>;

const SNIPER_SLOTS = 3;
const MIGRATION_SLOTS = 12;
const AGENT_SHARE = 0.25;

/** How one coin's life goes, a slot at a time. */
export class CoinStory {
  private readonly chapters: Chapter[];
  private readonly insiders: string[];
  /** Set for a developer with a habit, who sells at this age and at no other. */
  private readonly creatorSellsAt: number | undefined;
  private age = 0;
  private slotsInChapter = 0;
  private slotsComplete = 0;

  /** With no plot, the coin is an old one that only drifts. */
  constructor(
    private readonly floor: TradingFloor,
    private readonly random: Random,
    readonly coin: MadeUpCoin,
    private readonly plot?: Plot,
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
    const { floor, random, coin } = this;
    if (this.plot && this.age <= SNIPER_SLOTS) return this.open(this.age++);
    if (floor.state(coin).stage === "complete") {
      if (++this.slotsComplete >= MIGRATION_SLOTS) floor.migrate(coin);
      return;
    }
    if (this.age++ === this.creatorSellsAt) floor.sellOut(coin, coin.creator);
    const chapter = this.chapters[0] ?? afterlife;
    if (chapter.dump && this.slotsInChapter === 0) {
      for (const insider of this.insiders) floor.sellOut(coin, insider);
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
    const { floor, random, coin } = this;
    if (isMayhemCurve(floor, coin) && random.chance(AGENT_SHARE)) return agentTrades(floor, coin, random);
    if (random.chance(buying)) return this.buy(random.pick(crowd), 0.06, largestBuySol);
    const waiting = this.plot === "rug" ? this.insiders : this.creatorSellsAt === undefined ? [] : [coin.creator];
    const holders = coin.buyers.filter((buyer) => !waiting.includes(buyer));
    if (holders.length === 0) return;
    const seller = random.pick(holders);
    floor.sell(coin, seller, floor.holding(coin, seller) / random.pick([1n, 1n, 2n, 3n]));
  }

  private buy(buyer: string, leastSol: number, mostSol: number): void {
    this.floor.buy(this.coin, buyer, BigInt(Math.round(this.random.skewed(leastSol, mostSol) * SOL)));
  }
}
