import { describe, expect, test } from "vitest";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import { type SettingsChange, settingsChangeSchema, withChange } from "../../protocol/accounts/settings-change";
import { whyHidden } from "../../protocol/posts/feed-rules";
import type { PostUser } from "../../protocol/posts/post";
import { changeOfTier, tierOf } from "../../protocol/posts/tiers";
import { highlight } from "../../src/panes/feed/highlights";
import { heldStill, letGo, NO_COINS, rivalOn, withSummary } from "../../src/panes/tokens/posts/card-coins";
import { makePost } from "../support/posts";
import { startRig } from "../support/rig";

const settingsWith = (change: SettingsChange) => withChange(defaultSettings, change);
const tiered = settingsWith({ feedTriage: { tier1: ["x:Ada#1"], tier2: ["x:bob"], tier3: ["bluesky:ada"] } });

test.each<[string, Partial<PostUser>, number | undefined]>([
  ["the same account under a new handle", { screen_name: "ada2", id_str: "1" }, 1],
  ["its handle on another account", { screen_name: "Ada", id_str: "2" }, undefined],
  ["its handle, from a source that gives no id", { screen_name: "ADA", id_str: undefined }, 1],
  ["a handle whose id is not known yet", { screen_name: "Bob", id_str: "3" }, 2],
  ["the same handle and id on another network", { screen_name: "ada", id_str: "1", network: "bluesky" }, 3],
])("the tier of %s", (_, user, tier) => {
  expect(tierOf(makePost("gm", user).user, tiered)).toBe(tier);
});

test("every filter that hides a post is named, and a tier lifts only the minimum of followers", () => {
  const reply = (id_str: string) => makePost("gm", { follower_count: 5, id_str }, { in_reply_to_status_id_str: "1" });
  expect(whyHidden(reply("2"), tiered)).toEqual(["Fewer than 1,000 followers", "A reply"]);
  expect(whyHidden(reply("1"), tiered)).toEqual(["A reply"]);
});

test("a typed handle is tidied, gets its id from a post, and is in one tier at a time", async () => {
  const { engine, userId, clock } = await startRig();
  const save = (feedTriage: object) => engine.settings.change(userId, settingsChangeSchema.parse({ feedTriage }));
  const typed = ["@Ada, x.com/ada?s=21", "https://bsky.app/profile/eve.bsky.social"];
  expect((await save({ tier2: typed, highlightedWords: ["Café,  big   news", "CAFE"] })).feedTriage).toMatchObject({
    tier2: ["x:Ada", "bluesky:eve.bsky.social"],
    highlightedWords: ["Café", "big news"],
  });
  await expect(save({ tier3: ["ada"] })).rejects.toThrow(/tier3: must not hold @ada, who is in tier 2/);

  for (const id_str of ["1", "2"]) engine.posts.arrived.emit(makePost("gm", { screen_name: "ada", id_str }));
  await clock.advance(10);
  const { feedTriage } = await engine.settings.of(userId);
  expect(feedTriage.tier2).toEqual(["bluesky:eve.bsky.social", "x:ada#1"]);
  expect(
    (await save(changeOfTier(feedTriage, { network: "x", handle: "renamed", id: "1" }, 1))).feedTriage,
  ).toMatchObject({
    tier1: ["x:renamed#1"],
    tier2: ["bluesky:eve.bsky.social"],
  });
});

test.each([
  ["New LISTING today", ["listing"], "New [LISTING] today"],
  ["a delisting, and listings", ["listing"], "a delisting, and listings"],
  ["$ＷＩＦ and 𝐰𝐢𝐟 and w\u200bif", ["wif"], "$[ＷＩＦ] and [𝐰𝐢𝐟] and [w\u200bif]"],
  ["cafe\u0301 or Café", ["cafe"], "[cafe\u0301] or [Café]"],
  ["big\n  news", ["news", "big news"], "[big\n  news]"],
  ["今日上場します", ["上場"], "今日[上場]します"],
  ["<b>.*</b> x", [".*", "("], "<b>[.*]</b> x"],
])("%j with %j highlighted", (text, words, marked) => {
  const pieces = highlight(text, words).map((piece) => (piece.isMarked ? `[${piece.text}]` : piece.text));
  expect(pieces.join("")).toBe(marked);
});

describe("the coin on a post's card", () => {
  const led = (mint: string, held?: object) =>
    ({ postId: "1", count: 2, leader: { mint, marketCap: 9 }, held }) as never;
  const first = withSummary(NO_COINS, led("A"), 100);

  test("follows the leader, and knows since when it has led", () => {
    expect(withSummary(first, led("A"), 200).shown).toMatchObject({ mint: "A", leadsSince: 100 });
    expect(withSummary(first, led("B"), 200).shown).toMatchObject({ mint: "B", leadsSince: 200 });
    expect(withSummary(heldStill(NO_COINS), led("B"), 200).shown).toMatchObject({ mint: "B", leadsSince: 200 });
  });

  test("holds still under the cursor, with its own market cap, until the new leader is taken up", () => {
    const card = withSummary(heldStill(first), led("B", { mint: "A", marketCap: 5, isListed: true }), 200);
    expect(card).toMatchObject({ shown: { mint: "A", marketCap: 5 }, isWithdrawn: false });
    expect(rivalOn(card)?.mint).toBe("B");
    expect(letGo(card).shown).toMatchObject({ mint: "B", leadsSince: 200 });
  });

  test("is withdrawn, and not replaced, once the filters leave it out", () => {
    for (const summary of [undefined, led("B", { mint: "A", marketCap: 5, isListed: false })])
      expect(withSummary(heldStill(first), summary, 200)).toMatchObject({ shown: { mint: "A" }, isWithdrawn: true });
  });
});
