import { devices, type Page } from "@playwright/test";
import type { Post, PostMedia } from "../../protocol/posts/post";
import { readSaved } from "../../server/posts/saved-output";
import { makePost } from "../support/posts";
import { expectAccessible } from "./support/accessibility";
import { cursorRow, enterPractice, expect, pane, press, test } from "./support/fixtures";
import { stageSocket } from "./support/staged-socket";

const VIDEO_URL = "https://video.twimg.com/made-up.mp4";
const photo: PostMedia = { type: "photo", media_url_https: "/icon.svg", ext_alt_text: "A drawing" };
const video: PostMedia = {
  type: "video",
  media_url_https: "/icon.svg",
  video_info: { variants: [{ content_type: "video/mp4", url: VIDEO_URL }] },
};
const fan = {
  id: "1",
  name: "Wise Owl",
  username: "made_up_wise_owl",
  image: "",
  isVerified: true,
  following: 120,
  followers: 45_600,
  description: "Hoots.",
};

/** Counts the chimes that really start, and returns how many there have been. */
async function countChimes(page: Page) {
  let chimes = 0;
  await page.exposeFunction("chimed", () => chimes++);
  await page.addInitScript(`{
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () { if (this.buffer.duration > 0.3) chimed(); start.call(this); };
  }`);
  return () => chimes;
}

test("the post card, by mouse and by keyboard", async ({ page, mintwire, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  // Any playable file will do, and this one is at hand.
  await page.route(VIDEO_URL, (route) => route.fulfill({ path: "public/notification.mp3" }));
  const chimes = await countChimes(page);
  const send = await stageSocket(page, "recent_posts");
  const publish = (data: Post) => send({ type: "new_post", data });
  await page.clock.install();
  await enterPractice(page, mintwire.url);
  const feed = pane(page, "Feed");
  await expect(feed).toContainText("Loading posts...");

  const author = {
    name: "Otter\u202e Desk",
    description: "All otters.",
    follower_count: 1_250_000,
    verified: true,
    verified_type: "Business" as const,
    smart_followers: [fan],
  };
  const rich = makePost("🦦 &lt;img src=x&gt; hello @friend", author, {
    favorite_count: 2_500,
    mediaDetails: [photo, video],
    quoted_tweet: makePost("The quoted words"),
  });
  const launch = makePost(
    "@launchcoin $OTTER + Otter",
    { follower_count: 3, smart_followers: [] },
    { in_reply_to_status_id_str: "7", in_reply_to_screen_name: "friend" },
  );
  send({ type: "recent_posts", data: [] });
  await expect(feed).toContainText("Waiting for posts");
  send({
    type: "recent_posts",
    data: [rich, launch, makePost("Long\n".repeat(30) + "The end")].map((post) => ({
      ...post,
      created_at: rich.created_at,
    })),
  });

  const [card, believe, long] = [0, 1, 2].map((at) => feed.getByRole("article").nth(at));
  await expect(card).toContainText(
    /Otter Desk.*@madeup.*1\.3m followers.*1 smart follower.*<img src=x> hello.*The quoted words.*2\.5K/,
  );
  await expect(card.getByRole("link", { name: "@friend" })).toHaveAttribute("href", "https://x.com/friend");
  await expect(card.getByRole("link", { name: /^Like/ })).toHaveAttribute(
    "href",
    new RegExp(`like\\?tweet_id=${rich.id_str}$`),
  );
  await expect(card.getByRole("img", { name: "Verified business" })).toBeVisible();
  await expect(card.getByRole("img", { name: "A drawing" })).toBeVisible();
  await expect(card.getByRole("link", { name: "Watch on X" })).toHaveAttribute("href", rich.url);
  await expect(believe).toContainText(/0 smart followers.*Believe.*Replying to @friend/);
  await expect(long).toContainText(/smart followers unknown.*Show the whole post/s);
  await expectAccessible(page);
  expect(chimes()).toBe(0);

  const dialog = page.getByRole("dialog");
  await press(page, "j", "f");
  await expect(dialog).toContainText(/Smart Followers.*Wise Owl.*120 following · 45\.6k followers.*Hoots\./);
  await press(page, "Enter");
  await expect(dialog).toBeHidden();
  await press(page, "e");
  await expect(dialog).toContainText(/All otters\..*The quoted words/);
  await expectAccessible(page);
  await press(page, "Tab");
  await expect(dialog.getByRole("link", { name: "Otter Desk" })).toBeFocused();
  await press(page, "Escape");
  await expect(dialog).toBeHidden();
  await press(page, "p");
  await expect(card.getByRole("link", { name: "View replies" })).toBeVisible();
  await card.locator("video").dispatchEvent("play");
  await expect(card.getByRole("link", { name: "Continue watching on X" })).toBeVisible();

  await card.getByRole("link", { name: "Otter Desk" }).hover();
  await expect(page.getByText("All otters.")).toBeVisible();
  await card.getByRole("button", { name: "Copy link", exact: true }).click();
  await expect(card).toContainText("Copied!");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(rich.url);
  await page.clock.fastForward(6_000);
  await expect(card).toContainText("Copy link to Tweet");
  await believe.getByRole("button", { name: "0 smart followers" }).click();
  await expect(dialog).toContainText("No smart followers.");
  await dialog.getByRole("button", { name: "Close" }).click();

  const search = card.getByRole("button", { name: "Search Tokens" });
  await card.getByText("hello").click({ position: { x: 4, y: 8 } });
  await expect(search).toHaveAttribute("aria-pressed", "true");
  await card.getByRole("button", { name: "View Live Token Updates" }).click();
  await expect(search).toHaveAttribute("aria-pressed", "false");

  publish(rich);
  publish(makePost("Too small", { follower_count: 5 }));
  await expect(feed).toContainText("1 filtered out");
  expect(chimes()).toBe(0);
  publish(makePost("News"));
  await expect.poll(chimes).toBe(1);
});

test("posts from elsewhere link there, an edit keeps the cursor, and a deletion clears it", async ({
  page,
  mintwire,
}) => {
  const send = await stageSocket(page);
  await enterPractice(page, mintwire.url);
  const feed = pane(page, "Feed");
  await expect(feed).toContainText("Waiting for posts");
  const record = { text: "🦋 $OTTER has a card", embed: { external: { uri: "https://example.com/card" } } };
  const commit = { operation: "create", collection: "app.bsky.feed.post", rkey: "k", record };
  const [sky] = readSaved(
    { did: "did:plc:madeup", time_us: (Date.now() - 5_000) * 1_000, kind: "commit", commit },
    0,
  ).posts;
  const relayed = { url: "https://example.com/news/1", text: "Thanks, @namesake", author: { handle: "desk" } };
  const [web] = readSaved({ posts: [relayed] }, Date.now()).posts;
  send({ type: "recent_posts", data: [web!, sky!] });
  const { postId } = await mintwire.drill("post", { text: "Soon regretted" });

  await expect(feed.getByRole("row")).toHaveCount(3);
  await expect(feed.getByRole("link", { name: "View on Bluesky" })).toHaveAttribute("href", sky!.url);
  await expect(feed.getByRole("link", { name: "View on example.com" })).toHaveAttribute("href", relayed.url);
  await expect(feed.getByRole("link", { name: "example.com/card" })).toBeVisible();
  await expect(feed.getByRole("link", { name: /desk$|namesake/ })).toHaveCount(0);

  await press(page, "g", "f", "End");
  await expect(cursorRow(page, "Feed")).toContainText("has a card");
  const user = { ...sky!.user, name: "Sky Ledger", screen_name: "ledger.invalid", follower_count: 31_000 };
  send({ type: "post_update", data: { ...sky!, user, edited_at: sky!.created_at } });
  await expect(cursorRow(page, "Feed")).toContainText(/Sky Ledger.*edited/);
  await expect(feed.getByRole("link", { name: "Sky Ledger" })).toHaveAttribute(
    "href",
    "https://bsky.app/profile/ledger.invalid",
  );
  await expectAccessible(page);

  await press(page, "Home");
  await expect(cursorRow(page, "Feed")).toContainText("Soon regretted");
  await mintwire.drill("delete", { postId });
  await expect(feed.getByRole("row")).toHaveCount(2);
  await expect(cursorRow(page, "Feed")).toHaveCount(0);
});

test.describe("on a phone", () => {
  const { userAgent, viewport, hasTouch } = devices["Pixel 7"];
  test.use({ userAgent, viewport, hasTouch });

  test("a banner asks for sound until it is enabled or skipped", async ({ page, mintwire }) => {
    const chimes = await countChimes(page);
    // Playwright's own probing of a page counts as a gesture.
    await page.addInitScript(`Object.defineProperty(navigator, "userActivation", { value: { hasBeenActive: false } })`);
    const banner = page.getByRole("complementary", { name: "Sound" });
    await enterPractice(page, mintwire.url);
    await expect(banner).toContainText("Tap anywhere to enable sound notifications");
    await banner.getByRole("button", { name: "Skip" }).tap();
    await expect(banner).toBeHidden();
    expect(chimes()).toBe(0);

    await page.reload();
    await expect(banner.getByRole("button", { name: "Enable Sound" })).toBeVisible();
    await expectAccessible(page);
    await banner.getByRole("button", { name: "Enable Sound" }).tap();
    await expect(banner).toBeHidden();
    await expect.poll(chimes).toBe(1);
  });
});
