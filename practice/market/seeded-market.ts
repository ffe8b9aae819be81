import type { Launchpad } from "../../protocol/market/coin";
import { launchpads } from "../programs";
import type { Random } from "../random";
import type { BlueskyNetwork } from "../social/bluesky-network";
import { type Author, blueskyAuthors, launcher, storytellers } from "../social/cast";
import { callText, copycatName, inventTopic, launchAnswer, launchRequest, REMARKS, type Topic } from "../social/topics";
import { type MadeUpPost, postUrl, type XNetwork } from "../social/x-network";
import { characterOf, COPYCAT_PLOTS, deletionDelay, launchDelay } from "./characters";
import { type CoinMarket, CoinStory } from "./coin-story";
import { agentTrades, isMayhemCurve } from "./mayhem";
import { inventCreator, type Plot, regulars } from "./regulars";
import { inventKind, type MadeUpCoin, type TradingFloor } from "./trading-floor";

const SLOTS_BETWEEN_POSTS = { least: 25, most: 60 };
/** A fixed count, not a random draw, so that every opening history has one. */
const POSTS_PER_BELIEVE_LAUNCH = 7;
const POSTS_PER_BLUESKY_POST = 5;
/** Twenty minutes, in which a user may still come upon a coin whose story has ended. */
const ENDED_KEPT_SLOTS = 6_000;
/** A post that gives an address names one of so many of the newest coins. */
const COINS_IN_VIEW = 8;
const AGENT_SHARE = 0.25;

/** Runs the seeded market: people post, coins are launched about the posts, and each coin follows its story. */
export class SeededMarket {
  private stories: CoinStory[];
  private cues: { slot: number; act: () => void }[] = [];
  private slot = 0;
  private posted = 0;

  constructor(
    private readonly floor: TradingFloor,
    private readonly x: XNetwork,
    private readonly bluesky: BlueskyNetwork,
    private readonly random: Random,
  ) {
    this.stories = [...floor.coins.values()].filter(({ kept }) => kept).map((coin) => this.storyOf(coin));
    floor.revived.listen((coin) => this.stories.unshift(this.storyOf(coin)));
    this.after(1, () => this.postSomething());
  }

  step(): void {
    this.slot++;
    const due = this.cues.filter(({ slot }) => slot <= this.slot);
    this.cues = this.cues.filter(({ slot }) => slot > this.slot);
    for (const { act } of due) act();
    for (const story of this.stories) story.step();
    this.retireEnded();
  }

  private after(slots: number, act: () => void): void {
    this.cues.push({ slot: this.slot + slots, act });
  }

  private storyOf(coin: MadeUpCoin, plot?: Plot): CoinStory {
    const { floor, random } = this;
    const market: CoinMarket = {
      isComplete: () => floor.state(coin).stage === "complete",
      holding: (trader) => floor.holding(coin, trader),
      buy: (trader, lamports) => floor.buy(coin, trader, lamports),
      sell: (trader, tokens) => floor.sell(coin, trader, tokens),
      sellOut: (trader) => floor.sellOut(coin, trader),
      migrate: () => floor.migrate(coin),
      offerToAgent() {
        const takesIt = isMayhemCurve(floor, coin) && random.chance(AGENT_SHARE);
        if (takesIt) agentTrades(floor, coin, random);
        return takesIt;
      },
    };
    return new CoinStory(market, random, coin, plot);
  }

  private newCoinWith(plot: Plot): MadeUpCoin | undefined {
    return this.stories.slice(-COINS_IN_VIEW).findLast((story) => story.plot === plot)?.coin;
  }

  /** One with fewer than two coins trading goes first, so that even the opening history shows their habits. */
  private idleRegular(plot: Plot): string | undefined {
    const coinsOf = (wallet: string): number => this.stories.filter(({ coin }) => coin.creator === wallet).length;
    return regulars.findLast(({ plots, wallet }) => plots.includes(plot) && coinsOf(wallet) < 2)?.wallet;
  }

  private postOnBluesky(turn: number): void {
    const author = blueskyAuthors[turn % blueskyAuthors.length] as Author;
    const coin = this.newCoinWith(this.random.pick(characterOf(author).plots));
    if (!coin) return;
    const text = `🦋 $${coin.symbol} has reached Bluesky. ${REMARKS[turn % REMARKS.length] ?? ""}\n\n${coin.mint}`;
    this.bluesky.publish(author, text, this.floor.chain.now());
  }

  private mayDelete(post: MadeUpPost, plot: Plot): void {
    const slots = deletionDelay(this.random, post.author, plot);
    if (slots !== undefined) this.after(slots, () => this.x.delete(post.id));
  }

  private postSomething(): void {
    const { random, x } = this;
    this.after(random.whole(SLOTS_BETWEEN_POSTS.least, SLOTS_BETWEEN_POSTS.most), () => this.postSomething());
    const author = random.pick(storytellers);
    const now = this.floor.chain.now();
    const { plots, calls } = characterOf(author);
    const plot = random.pick(plots);
    const called = random.chance(calls) && this.newCoinWith(plot);
    const earlier = x.posts.filter((post) => post.author !== launcher).at(-random.whole(1, 4));

    if (++this.posted % POSTS_PER_BLUESKY_POST === 0) this.postOnBluesky(this.posted / POSTS_PER_BLUESKY_POST);
    if (this.posted % POSTS_PER_BELIEVE_LAUNCH === 0) {
      const topic = inventTopic(random);
      this.chase(topic, x.publish({ author, text: launchRequest(topic) }, now), plot, "believe");
    } else if (earlier && random.chance(0.1)) {
      x.publish({ author, text: `@${earlier.author.handle} ${random.pick(REMARKS)}`, repliesTo: earlier }, now);
    } else if (called) {
      this.mayDelete(x.publish({ author, text: callText(called, random.pick(REMARKS)) }, now), plot);
    } else {
      const topic = inventTopic(random);
      const pictures = random.chance(0.25) ? random.pick([1, 1, 1, 2, 3, 4]) : 0;
      const pictureSeeds = Array.from({ length: pictures }, () => random.whole(0, 2 ** 31));
      const quotes = pictures === 0 && random.chance(0.15) ? earlier : undefined;
      const post = x.publish({ author, text: topic.text, pictureSeeds, quotes }, now);
      this.chase(topic, post, plot);
      this.mayDelete(post, plot);
    }
  }

  private chase(topic: Topic, post: MadeUpPost, firstPlot: Plot, firstLaunchpad?: Launchpad): void {
    const { random } = this;
    const launch = (name: string, plot: Plot, launchpad?: Launchpad): void => {
      const kind = launchpad && launchpads.has(launchpad) ? { launchpad } : inventKind(random);
      const creator = this.idleRegular(plot) ?? inventCreator(random, plot);
      const coin = this.floor.launch({ name, symbol: topic.symbol, cites: postUrl(post), creator, ...kind });
      this.stories.push(this.storyOf(coin, plot));
      if (launchpad !== "believe") return;
      const text = launchAnswer(post.author.handle, topic, coin.mint);
      this.x.publish({ author: launcher, text, repliesTo: post }, this.floor.chain.now());
    };
    this.after(launchDelay(random, false), () => launch(topic.name, firstPlot, firstLaunchpad));
    for (let copies = random.pick([0, 1, 1, 2, 3]); copies > 0; copies--) {
      this.after(launchDelay(random, true), () => launch(copycatName(random, topic), random.pick(COPYCAT_PLOTS)));
    }
  }

  private retireEnded(): void {
    for (const { coin, ended } of this.stories) if (ended) this.floor.retire(coin, ENDED_KEPT_SLOTS);
    this.stories = this.stories.filter((story) => !story.ended);
  }
}
