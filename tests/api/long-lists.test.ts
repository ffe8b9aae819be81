import { expect, test } from "vitest";
import { settingsChangeSchema } from "../../protocol/accounts/settings-change";
import { marketRequests } from "../../protocol/market/market-messages";
import { smartHandlesSchema } from "../../protocol/posts/followers";
import { accountNamesSchema } from "../../protocol/posts/sources";
import { webhookDeliverySchema } from "../../protocol/posts/webhook";

const [search, watchPosts, keepCoins] = ["search_tokens", "watch_posts", "keep_coins"].map(
  (method) => marketRequests.find(({ shape }) => shape.method.value === method).shape.data,
);

test.each([
  ["a blacklist", settingsChangeSchema, (list) => ({ twitterFeed: { blacklistedAccounts: list } })],
  ["saved launchpads", settingsChangeSchema, (list) => ({ tokenFilters: { launchpad: list } })],
  ["a list's launchpads", search, (launchpad) => ({ list: "new", filters: { launchpad } })],
  ["coins to search", search, (mints) => ({ mints })],
  ["coins to keep", keepCoins, (mints) => ({ mints })],
  ["posts to watch", watchPosts, (postIds) => ({ postIds })],
  ["accounts", accountNamesSchema, (accounts) => ({ accounts })],
  ["smart accounts", smartHandlesSchema, (handles) => ({ handles })],
  ["a webhook's posts", webhookDeliverySchema, (posts) => ({ posts })],
  ["a webhook's deletions", webhookDeliverySchema, (deleted) => ({ deleted })],
])("an overlong list of %s is refused before any item is read", (_, schema, requestWith) => {
  let reads = 0;
  const list = Object.defineProperty(new Array(125_000).fill(0), 0, { get: () => reads++ });
  expect(schema.safeParse(requestWith(list)).success).toBe(false);
  expect(reads).toBe(0);
});
