import { describe, expect, test } from "vitest";
import { systemClock } from "../../protocol/base/clock";
import { ADA, startRules } from "../rules/support";
import { outsider } from "../support/outsider";
import { SOL } from "../support/rig";
import { scriptedSource } from "../support/scripted-source";

const deleted = (share: number) => ({ post_deleted_sell_percentage: share });

async function setUp() {
  const source = scriptedSource(systemClock);
  const rules = await startRules({ postSources: [source] });
  const { rig, user } = rules;
  const mint = await rules.launch();
  const post = rules.post("here it is");
  const postId = post.id_str;
  const request = { side: "buy", tokenAddress: mint, amountLamports: String(SOL / 10n), postId };
  return {
    ...rules,
    source,
    mint,
    postId,
    request,
    original: post,
    buy: (more = {}) => rig.trade({ ...request, ...more }),
    held: () => rig.tokensOnChain(mint),
    protection: async () => rig.engine.exits.viewOf(user.id).protections[0]!,
    async remove(id = postId) {
      rig.engine.posts.remove([id]);
      await rig.clock.advance(1_500);
    },
    async alerts() {
      await rig.clock.advance(100);
      return (await rig.engine.inbox.list(user.id)).filter(({ id }) => id.startsWith("author:")).toReversed();
    },
  };
}

describe("the level for a deleted post", () => {
  test("sells its share once, across restarts, and not for an edit or another post", async () => {
    const { rig, buy, held, remove, post, postId, protection } = await setUp();
    await buy({ exits: deleted(50) });
    const bought = held();
    const edit = post("here it is!", { other_ids: [postId], edited_at: new Date(rig.clock.now()).toISOString() });
    await remove(post("another").id_str);
    expect(held()).toBe(bought);
    expect(await protection()).toMatchObject({ state: "unprotected", warning: null, next: "post_deleted" });

    await remove(edit.id_str);
    expect(held()).toBe(bought - bought / 2n);
    await rig.restart();
    await remove();
    expect(held()).toBe(bought - bought / 2n);
    expect((await protection()).levels).toMatchObject([
      { id: "post_deleted", state: "fired", reason: "The post that it was bought on was deleted." },
    ]);
  });

  test.each(["signed", "confirming"])(
    "counts a deletion while the buy is being %s, through a restart",
    async (when) => {
      const { rig, restart, user, request, postId, held, mint } = await setUp();
      const placed = rig.place({ ...request, exits: deleted(100) });
      if (when === "confirming") await placed;
      rig.engine.posts.remove([postId]);
      expect((await placed).status).toBe("pending");
      await restart();
      await rig.clock.advance(6_000);
      expect(held()).toBe(0n);
      expect(await user.get("/journal")).toMatchObject([{ mint, postId, ending: "post_deleted" }]);
      expect(await rig.engine.tradedPosts.find(user.id, postId)).toMatchObject({ text: null, authorHandle: "ada" });
    },
  );

  test.each(["server", "source"])("finds a deletion from while the %s was down, for a strategy too", async (down) => {
    const { rig, user, buy, held, source, postId } = await setUp();
    const strategy = await rig.engine.strategies.create(user.id, { name: "Plan", ...deleted(100) });
    await rig.engine.strategies.assign(rig.wallet, strategy.id);
    await buy();
    expect(held()).toBeGreaterThan(0n);
    source.gone.add(postId);
    if (down === "server") await rig.restart();
    await rig.clock.advance(down === "server" ? 4_000 : 16_000);
    expect(held()).toBe(0n);
  });

  test("says why it might not fire, and never looks up a post that the server has not seen", async () => {
    const { rig, buy, launch, post, source, user } = await setUp();
    const web = post("elsewhere", { id_str: "web:1" });
    for (const postId of [undefined, "404", web.id_str])
      await buy({ tokenAddress: await launch(), postId, exits: deleted(100) });
    await buy({ exits: deleted(100) });
    const shown = () => rig.engine.exits.viewOf(user.id).protections;
    const reasons = [/not bought on a post/, /never saw the post/, /No source that is on/].map((words) =>
      expect.stringMatching(words),
    );
    expect(shown().slice(0, 3)).toMatchObject(
      reasons.map((reason) => ({ state: "unprotected", warning: reason, next: null, levels: [{ reason }] })),
    );
    source.health.set("down");
    expect(shown()[3]!.warning).toBe("“Post deleted” may not fire. X Activity API is not connected.");
    source.health.set("connected");
    source.failure = "The daily cap at X is spent.";
    await rig.clock.advance(15_000);
    expect(shown()[3]!.warning).toMatch(/cannot be looked up. The daily cap/);
    source.failure = undefined;
    await rig.clock.advance(15_000);
    expect(shown()[3]!.warning).toBeNull();
    expect(source.asked).not.toContain("404");
  });

  test("a preview says that it would sell at once, or could not fire, and an older script cannot drop it", async () => {
    const { rig, user, request, buy, remove, protection } = await setUp();
    const preview = async (more = {}) =>
      (await user.call("POST", "/orders/preview", { ...request, exits: deleted(50), ...more })).body.consequences;
    expect(await preview()).toMatchObject([{ sale: null, warning: null }]);
    expect(await preview({ postId: undefined })).toMatchObject([{ warning: expect.stringMatching(/cannot fire/) }]);
    await buy({ exits: deleted(50) });
    const levels = { sl_trigger_percentage: 30, sl_sell_percentage: 100 };
    await rig.engine.exits.override(user.id, (await protection()).positionId, { source: "levels", levels });
    expect((await protection()).levels.map(({ id }) => id)).toEqual(["sl", "post_deleted"]);
    await remove();
    expect(await preview()).toMatchObject([{ sale: { percent: 50 } }]);
  });

  test("an old post does not sell a new buy, where a gift has kept the position open", async () => {
    const { rig, buy, held, remove, post, mint } = await setUp();
    await buy();
    const { position } = rig.engine.positionStore.get(rig.wallet.id, mint);
    outsider(rig).give(mint, 1_000n);
    await rig.clock.advance(2_000);
    await rig.engine.exits.setLevels(rig.userId, position!.id, deleted(100));
    await remove();
    const gift = held();
    expect(rig.engine.positionStore.get(rig.wallet.id, mint).position).toMatchObject({ id: position!.id, bought: 0n });
    await buy({ postId: post("again").id_str });
    await rig.clock.advance(2_000);
    expect(held()).toBeGreaterThan(gift);
  });

  test("a rule's line can name it, unless the rule buys on no post", async () => {
    const { arm, post, mint, held, remove } = await setUp();
    await expect(arm("when launch buy 0.1 deleted 100")).rejects.toThrow(/"deleted": This rule buys on no post/);
    const rule = await arm("when @ada ca buy 0.1 deleted 100");
    expect(rule.armed.description).toContain("Exits: a sale if the post is deleted.");
    const { id_str } = post(mint);
    expect(await rule.matches()).toMatchObject([{ outcome: "bought" }]);
    await remove(id_str);
    expect(held()).toBe(0n);
  });
});

describe("the alert on a post's author", () => {
  test("tells once of each post about the coin, or with another address, and of no other", async () => {
    const { rig, buy, post, original, postId, mint, launch, alerts } = await setUp();
    await buy();
    const other = await launch({ symbol: "DOG" });
    const stranger = { screen_name: "ada", id_str: "2" };
    post("good morning");
    post("$DOG is nice");
    post(mint, {}, stranger);
    post("look", { quoted_tweet: post(other, {}, stranger) });
    rig.engine.posts.add([original]);
    expect(await alerts()).toEqual([]);

    const again = post("$pepe to the moon", {}, { ...ADA, screen_name: "renamed" });
    post(mint);
    post("never mind", { in_reply_to_status_id_str: postId });
    post("this aged well", { quoted_tweet: original });
    post(`the real one is ${other}`);
    const edited_at = new Date(rig.clock.now()).toISOString();
    post(other, { other_ids: [postId], edited_at });
    await alerts();
    await rig.restart();
    rig.engine.posts.add([again]);
    post("$pepe to the moon!", { other_ids: [again.id_str], edited_at });
    expect((await alerts()).map(({ title, body }) => `${title}. ${body}`)).toEqual(
      [
        /^The author posted again: PEPE. @renamed, on whose post you bought PEPE, posted its ticker. https/,
        /posted its address/,
        /replied to the post/,
        /quoted the post/,
        /^The author gave another address: PEPE.*posted another address/,
        /edited the post, which now gives another address/,
      ].map((words) => expect.stringMatching(words)),
    );
  });

  test("begins while the buy confirms, says when it is late, and ends with the position or its switch", async () => {
    const { rig, user, request, post, write, mint, alerts } = await setUp();
    await rig.place(request);
    post(mint);
    expect(await alerts()).toMatchObject([{ mint, kind: "alert", body: expect.not.stringContaining("late:") }]);
    const missed = write(mint);
    await rig.restart(() => rig.clock.advance(5_000));
    await rig.clock.advance(2_000);
    rig.engine.posts.add([missed, write(mint, { created_at: "2020-01-01T00:00:00Z" })], { missed: true });
    expect((await alerts()).slice(1)).toMatchObject([{ body: expect.stringContaining("late: it was written 7s ago") }]);

    const choose = (authorPosts: boolean) => rig.engine.settings.change(user.id, { holdingAlerts: { authorPosts } });
    await choose(false);
    post(mint);
    expect(await alerts()).toHaveLength(2);
    await choose(true);
    await rig.sell(mint, 100);
    post(mint);
    expect(await alerts()).toHaveLength(2);
  });
});
