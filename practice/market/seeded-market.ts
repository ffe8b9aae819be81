import type { Launchpad } from "../../protocol/market/coin";
import { launchpads } from "../programs";
import type { Random } from "../random";
import type { BlueskyNetwork } from "../social/bluesky-network";
import { type Author, authors, blueskyAuthors, drillAuthor, launcher } from "../social/cast";
import { copycatName, inventTopic, launchAnswer, launchRequest, REMARKS, type Topic } from "../social/topics";
import { type MadeUpPost, postUrl, type XNetwork } from "../social/x-network";
import { CoinStory } from "./coin-story";
import { type Plot, regulars } from "./regulars";
import { inventKind, type MadeUpCoin, type TradingFloor } from "./trading-floor";

const SLOTS_BETWEEN_POSTS = { least: 25, most: 60 };
/** A fixed count, not a random draw, so that every opening history has one. */
const POSTS_PER_BELIEVE_LAUNCH = 7;
const POSTS_PER_BLUESKY_POST = 5;
const ENDED_COINS_KEPT = 200;
const FIRST_COIN_PLOTS: Plot[] = ["run", "pop", "pop", "pop", "rug", "rug", "dud"];
const COPYCAT_PLOTS: Plot[] = ["dud", "dud", "dud", "dud", "pop", "rug"];
/** The share of launches that go to a regular developer whose habits fit the coin's plot. */
const REGULARS_SHARE = 0.6;
const storytellers = authors.filter((author) => author !== drillAuthor);

/** Runs the seeded market: people post, coins are launched about the posts, and each coin follows its story. */
export class SeededMarket {
  private stories: CoinStory[];
  private readonly ended: MadeUpCoin[] = [];
  private cues: { slot: number; act: () => void }[] = [];
  private slot = 0;
  private posted = 0;

  constructor(
    private readonly floor: TradingFloor,
    private readonly x: XNetwork,
    private readonly bluesky: BlueskyNetwork,
    private readonly random: Random,
  ) {
    this.stories = [...floor.coins.values()].map((coin) => new CoinStory(floor, random, coin));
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

  private postSomething(): void {
    const { random, x } = this;
    this.after(random.whole(SLOTS_BETWEEN_POSTS.least, SLOTS_BETWEEN_POSTS.most), () => this.postSomething());
    const author = random.pick(storytellers);
    const now = this.floor.chain.now();
    const earlier = x.posts.filter((post) => post.author !== launcher).at(-random.whole(1, 4));
    const rising = this.stories.at(-random.whole(1, 8))?.coin;

    if (++this.posted % POSTS_PER_BLUESKY_POST === 0 && rising) {
      const turn = this.posted / POSTS_PER_BLUESKY_POST;
      const text = `🦋 $${rising.symbol} has reached Bluesky. ${REMARKS[turn % REMARKS.length] ?? ""}\n\n${rising.mint}`;
      this.bluesky.publish(blueskyAuthors[turn % blueskyAuthors.length] as Author, text, now);
    }
    if (this.posted % POSTS_PER_BELIEVE_LAUNCH === 0) {
      const topic = inventTopic(random);
      this.chase(topic, x.publish({ author, text: launchRequest(topic) }, now), "believe");
    } else if (earlier && random.chance(0.1)) {
      x.publish({ author, text: `@${earlier.author.handle} ${random.pick(REMARKS)}`, repliesTo: earlier }, now);
    } else if (rising && random.chance(0.15)) {
      x.publish({ author, text: `$${rising.symbol} 👀 ${random.pick(REMARKS)}\n\n${rising.mint}` }, now);
    } else {
      const topic = inventTopic(random);
      const pictures = random.chance(0.25) ? random.pick([1, 1, 1, 2, 3, 4]) : 0;
      const pictureSeeds = Array.from({ length: pictures }, () => random.whole(0, 2 ** 31));
      const quotes = pictures === 0 && random.chance(0.15) ? earlier : undefined;
      this.chase(topic, x.publish({ author, text: topic.text, pictureSeeds, quotes }, now));
    }
  }

  private chase(topic: Topic, post: MadeUpPost, firstLaunchpad?: Launchpad): void {
    const { random } = this;
    const launch = (name: string, plot: Plot, launchpad?: Launchpad): void => {
      const kind = launchpad && launchpads.has(launchpad) ? { launchpad } : inventKind(random);
      const fitting = regulars.filter(({ plots }) => plots.includes(plot));
      const creator = random.chance(REGULARS_SHARE) ? random.pick(fitting).wallet : random.address();
      const coin = this.floor.launch({ name, symbol: topic.symbol, cites: postUrl(post), creator, ...kind });
      this.stories.push(new CoinStory(this.floor, random, coin, plot));
      if (launchpad !== "believe") return;
      const text = launchAnswer(post.author.handle, topic, coin.mint);
      this.x.publish({ author: launcher, text, repliesTo: post }, this.floor.chain.now());
    };
    this.after(random.whole(1, 3), () => launch(topic.name, random.pick(FIRST_COIN_PLOTS), firstLaunchpad));
    for (let copies = random.pick([0, 1, 1, 2, 3]); copies > 0; copies--) {
      this.after(random.whole(4, 45), () => launch(copycatName(random, topic), random.pick(COPYCAT_PLOTS)));
    }
  }

  private retireEnded(): void {
    this.ended.push(...this.stories.filter((story) => story.ended).map(({ coin }) => coin));
    this.stories = this.stories.filter((story) => !story.ended);
    const revived = this.ended.findIndex((coin) => coin.kept);
    for (const coin of revived < 0 ? [] : this.ended.splice(revived, 1)) {
      this.stories.unshift(new CoinStory(this.floor, this.random, coin));
    }
    if (this.ended.length >= 2 * ENDED_COINS_KEPT) {
      this.floor.clearAway(this.ended.splice(0, ENDED_COINS_KEPT).filter((coin) => !coin.kept));
    }
  }
}
