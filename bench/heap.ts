import { randomBytes } from "node:crypto";
import bs58 from "bs58";
import { defaultSettings } from "../protocol/accounts/default-settings";
import type { Coin } from "../protocol/market/coin";
import { passesFeedFilter } from "../protocol/posts/feed-rules";
import type { Post } from "../protocol/posts/post";
import type { ServerMessage } from "../protocol/socket";
import { startPractice } from "../tests/support/command";
import { tempFolder } from "../tests/support/temp-folder";
import { enterTerminal, openBrowser, type Page, rowsOf } from "./browser";
import { wordFor } from "./made-up-logs";
import { type Result, whole } from "./result";
import { startTerminalProxy } from "./terminal-proxy";

const [POSTS, PRICE_CHANGES] = [100_000, 1_000_000];
/** Each step is drawn before the next is sent. */
const STEPS = 250;
const LISTED_COINS = 50;
/** The server's own would replace what a step waits to see. */
const STAGED_TYPES = ["search_tokens_response", "token_refresh", "new_post", "recent_posts"];

/** The page's JavaScript heap and its DOM, after a collection. */
async function heapMb(page: Page) {
  for (let pass = 0; pass < 3; pass++) await page.send("HeapProfiler.collectGarbage");
  const { usedSize, embedderHeapUsedSize = 0 } = await page.send("Runtime.getHeapUsage");
  return (usedSize + embedderHeapUsedSize) / 1e6;
}

/** New posts and coins on the models of the seeded market's. Every list has a new coin, and a new price for each. */
function madeUpSteps(postModels: Post[], coinModels: Coin[]) {
  let [posts, launches] = [0, 0];
  const launch = (): Coin => ({
    ...coinModels[++launches % coinModels.length]!,
    mint: bs58.encode(randomBytes(32)),
    symbol: wordFor(launches),
    created_at: new Date().toISOString(),
  });
  let coins = Array.from({ length: LISTED_COINS }, launch);
  return (send: (message: ServerMessage) => void) => {
    for (let count = 0; count < POSTS / STEPS; count++) {
      const model = postModels[++posts % postModels.length]!;
      const own = { id_str: `made-up-${posts}`, text: `${model.text} ${posts}`, created_at: new Date().toISOString() };
      send({ type: "new_post", data: { ...model, ...own } });
    }
    for (let count = 0; count < PRICE_CHANGES / STEPS / LISTED_COINS; count++) {
      coins = [launch(), ...coins.slice(0, -1)].map((coin) => ({ ...coin, marketCap: 4_000 + Math.random() * 1e5 }));
      send({ type: "token_refresh", query: { list: "new" }, data: coins });
    }
    return `${rowsOf("feed")}[0]?.dataset.id === "made-up-${posts}" && ${rowsOf("tokens")}[0]?.dataset.id === "${coins[0]!.mint}"`;
  };
}

/** The server would merge most of these price changes, so they are put straight on the terminal's socket. */
export async function run(): Promise<Result[]> {
  const folder = tempFolder();
  const mintwire = await startPractice(folder.path, []);
  const browser = await openBrowser();
  let [posts, coins]: [Post[], Coin[]] = [[], []];
  let staged = false;
  const proxy = await startTerminalProxy(mintwire.url, (message) => {
    if (message.type === "recent_posts") posts = message.data.filter((post) => passesFeedFilter(post, defaultSettings));
    if (message.type === "token_refresh") coins = message.data;
    return !staged || !STAGED_TYPES.includes(message.type);
  });
  try {
    const { page } = browser;
    await enterTerminal(page, `${proxy.url}/login`);
    await page.until(
      `${rowsOf("feed")}.length && ${rowsOf("tokens")}.length && document.body.textContent.includes("No coin chosen")`,
    );
    // A transparent page is laid out like any other, and saves the third of the time that goes on pixels.
    await page.evaluate("document.documentElement.style.opacity = 0");
    staged = true;
    const step = madeUpSteps(posts, coins);
    const heaps: number[] = [];
    for (let count = 1; count <= STEPS; count++) {
      await page.evaluate(
        `new Promise(function look(done) { requestAnimationFrame(() => (${step(proxy.send)} ? done() : look(done))); })`,
      );
      if (count === STEPS / 10 || count === STEPS) heaps.push(await heapMb(page));
    }
    const [early, late] = heaps as [number, number];
    return [
      {
        name: `Browser heap after ${whole(POSTS)} posts and ${whole(PRICE_CHANGES)} price changes`,
        measured: `${late.toFixed(1)} MB, ${(late / early).toFixed(2)}×`,
        baseline: `${early.toFixed(1)} MB after a tenth of them`,
        target: { id: "heap.growth", figure: late / early, atMost: 1.2, unit: "×" },
      },
    ];
  } finally {
    await browser.close();
    proxy.close();
    await mintwire.stop();
    folder.remove();
  }
}
