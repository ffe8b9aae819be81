import { characterOf, COPYCAT_PLOTS, deletionDelay, launchDelay } from "../market/characters";
import { Random } from "../random";
import { type Author, blueskyAuthors, storytellers } from "../social/cast";
import { callText, inventTopic, REMARKS } from "../social/topics";
import { postIdAt, postUrl } from "../social/x-network";
import { type News, PastCoin } from "./past-coin";

export interface PastPost {
  id: string;
  author: Author;
  network: "x" | "bluesky";
  url: string;
  text: string;
  /** Unix milliseconds. */
  at: number;
  /** Of the hour after it, in order. */
  news: News[];
}

const HOUR_MS = 3_600_000;
const DAYS = 4;
/** So that the history's coins are not those of the net that has the same seed. */
const SEED_OFFSET = 1_000_003;
/** The first three minutes pass at the net's own pace. The quiet end of a story is spread over the rest of the hour. */
const PACE = { briskSlots: 900, briskMs: 200, slowSlots: 1_100, slowMs: 3_000 };
/** Coins' figures are given every four seconds, for the minute in which a rule may be choosing. */
const FIGURES = { everySlots: 20, untilSlot: 300 };
const SHARES = { remarks: 0.08, copycats: 0.25, gaps: 0.02 };

const msAfterPost = (slot: number): number =>
  Math.min(slot, PACE.briskSlots) * PACE.briskMs + Math.max(0, slot - PACE.briskSlots) * PACE.slowMs;

function play(random: Random, coins: PastCoin[], postedAt: number, firstSlot: number, deletedSlot?: number): News[] {
  const news: News[] = [];
  const gapFrom = random.chance(SHARES.gaps) ? random.whole(50, 400) : Infinity;
  const gapUntil = gapFrom + random.whole(100, 300);
  let linked: PastCoin[] = [];
  for (let slot = firstSlot; slot < PACE.briskSlots + PACE.slowSlots; slot++) {
    const at = postedAt + msAfterPost(slot);
    for (const coin of coins) coin.step(slot, at);
    if (slot >= 0 && slot <= FIGURES.untilSlot) {
      const before = linked.length;
      linked = coins.filter(({ linkedSlot }) => linkedSlot <= slot);
      if (linked.length > before || slot % FIGURES.everySlots === 0)
        news.push({ at, is: "coins", coins: linked.map((coin) => coin.figures()) });
    }
    for (const coin of linked) coin.tell(news, at, slot >= gapFrom && slot < gapUntil);
    if (slot === deletedSlot) news.push({ at, is: "deleted" });
  }
  return news;
}

function inventPost(random: Random, author: Author, at: number): Pick<PastPost, "text" | "news"> {
  if (random.chance(SHARES.remarks)) return { text: random.pick(REMARKS), news: [] };
  const { plots, calls } = characterOf(author);
  const { symbol, text } = inventTopic(random);
  const plot = random.pick(plots);
  const isCall = random.chance(calls);
  const slot = isCall ? -random.whole(5, 150) : launchDelay(random, false);
  const first = new PastCoin(random, { symbol, plot, slot });
  const coins = [first];
  if (!isCall && random.chance(SHARES.copycats))
    coins.push(new PastCoin(random, { symbol, plot: random.pick(COPYCAT_PLOTS), slot: launchDelay(random, true) }));
  return {
    text: isCall ? callText({ symbol, mint: first.model.mint }, random.pick(REMARKS)) : text,
    news: play(random, coins, at, slot, deletionDelay(random, author, plot)),
  };
}

/** Some days of the made-up authors' posts, oldest first. The last one's hour is over by `until`. */
export function* pastPosts(seed: number, until: number): Generator<PastPost> {
  const random = new Random(seed + SEED_OFFSET);
  const turns = [...storytellers, ...blueskyAuthors].flatMap((author) =>
    Array.from({ length: characterOf(author).pastPosts }, () => ({
      author,
      at: until - random.whole(HOUR_MS, DAYS * 24 * HOUR_MS),
    })),
  );
  for (const [serial, { author, at }] of turns.sort((a, b) => a.at - b.at).entries()) {
    const id = postIdAt(at, serial);
    const network = blueskyAuthors.includes(author) ? "bluesky" : "x";
    const url = network === "x" ? postUrl({ author, id }) : `https://bsky.app/profile/${author.id}/post/${id}`;
    yield { id, author, network, url, at, ...inventPost(random, author, at) };
  }
}
