import { expect, onTestFinished, test } from "vitest";
import { World } from "../../practice/world";
import { mapped, spanOf, xPost, xUser } from "../support/posts";
import { VirtualClock } from "../support/virtual-clock";
import { bareFeed } from "./support/bare-feed";

const MINT = "So11111111111111111111111111111111111111112";
const users = [xUser("ann", 12), xUser("LaunchCoin", 900_000), xUser("impostor")];
const read = (data: object, tweets: object[] = [], handle?: string) =>
  mapped({ data, includes: { users, tweets } }, handle)[0]!;

function answer(author: string, to: { id: string }) {
  const text = "Your coin $OTTER is live https://t.co/a";
  const link = {
    ...spanOf(text, "https://t.co/a"),
    url: "https://t.co/a",
    expanded_url: `https://believe.app/coin/${MINT}`,
  };
  return xPost(author, text, { entities: { urls: [link] }, referenced_tweets: [{ type: "replied_to", id: to.id }] });
}

test.each([
  ["@launchcoin $OTTER + Otter Club", { symbol: "OTTER", name: "Otter Club" }],
  ["🦦 @LAUNCHCOIN $OTTER +Otter &amp; Co\nmore text", { symbol: "OTTER", name: "Otter & Co" }],
  ["$OTTER + Otter Club @launchcoin", { symbol: "OTTER", name: "Otter Club" }],
  ["🦦 @launchcoin $OTTER", { symbol: "OTTER" }],
  ["@launchcoin is a bot, and I sold $OTTER", undefined],
  ["@launchcoin $5 + tax", undefined],
  ["@launchcoin2 $OTTER + Otter Club", undefined],
])("%j", (text, token) => {
  const post = read(xPost("ann", text));
  expect([post.source, post.token]).toEqual([token ? "believe" : "other", token]);
});

test("the launcher's handle can be changed", () => {
  const sources = ["@mintbot $A + a", "@launchcoin $A + a"].map(
    (text) => read(xPost("ann", text), [], "mintbot").source,
  );
  expect(sources).toEqual(["believe", "other"]);
});

test("the launcher's answer gives the asking post its mint, once, and nobody else's does", () => {
  const request = xPost("ann", "@launchcoin $OTTER + Otter Club");
  const live = read(answer("LaunchCoin", request), [request]);
  expect(live).toMatchObject({
    id_str: request.id,
    source: "believe",
    user: { screen_name: "ann", follower_count: 12 },
  });
  expect(read(answer("impostor", request), [request]).token).toBeUndefined();
  expect(read(answer("LaunchCoin", request)).token).toEqual({ symbol: "OTTER", mint: MINT });

  const posts = [read(request), read(request), live, live, read(request)];
  const feed = bareFeed();
  const mints: unknown[] = [];
  feed.arrived.listen((post) => mints.push(post.token?.mint));
  feed.add(posts);
  expect(mints).toEqual([undefined, MINT]);
  expect(feed.recent()).toMatchObject([{ token: { symbol: "OTTER", name: "Otter Club", mint: MINT } }]);
});

test("the practice net's cast launches coins by post, and says that they are made up", () => {
  const world = new World({ clock: new VirtualClock(), seed: 1, quiet: false });
  onTestFinished(world.start());
  const { x, floor } = world;
  const posts = mapped({
    data: x.posts.map((post) => x.data(post)),
    includes: x.includes(x.posts, "http://127.0.0.1"),
  });
  const [launch] = posts.filter(({ source }) => source === "believe");
  expect(launch?.text).toContain("made-up");
  expect([...floor.coins.values()].find(({ cites }) => cites === launch?.url)?.symbol).toBe(launch?.token?.symbol);
  const coin = floor.coins.get(posts.find(({ token }) => token?.mint)?.token?.mint ?? "");
  expect(coin).toMatchObject({ launchpad: "believe", cites: launch?.url });
});
