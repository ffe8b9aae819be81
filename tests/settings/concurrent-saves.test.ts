import { expect, test } from "vitest";
import { changeBetween } from "../../protocol/accounts/settings-change";
import { readDraft } from "../../src/panes/settings/draft";
import { feedForms, otherForms } from "../../src/panes/settings/forms";
import { startFundsRig } from "../support/funds-rig";

test("a form saved by a tab that missed other changes keeps them, even in the same list or range", async () => {
  const { call, get } = await (await startFundsRig()).signIn("ada");
  const patch = (change: object) => call("PATCH", "/settings", change);
  const { body: seen } = await patch({ twitterFeed: { blacklistedAccounts: ["old", "Kept"] } });
  const save = (name: string, draft: object) =>
    patch({
      [name]: readDraft(
        [...feedForms, ...otherForms].find((form) => form.name === name),
        draft,
        seen,
      ).change,
    });

  await patch({ twitterFeed: { blacklistedAccounts: { add: ["@fromPalette", "kept"] } } });
  await patch({ tokenFilters: { marketCap: { max: 9_000 }, launchpad: { add: ["ray"] } } });
  const picked = { blacklistedAccounts: changeBetween(["old", "Kept"], ["Kept"]) };
  await save("twitterFeed", { picked, typed: { blacklistedAccounts: "@typed" } });
  await save("tokenFilters", { picked: { launchpad: changeBetween([], ["pump"]) }, typed: { "marketCap.min": "1k" } });

  expect(await get("/settings")).toMatchObject({
    twitterFeed: { blacklistedAccounts: ["Kept", "fromPalette", "typed"] },
    tokenFilters: { marketCap: { min: 1_000, max: 9_000 }, launchpad: ["pump", "ray"] },
  });
  for (const [change, cause] of [
    [{ add: ["Ada Lane"] }, "is not a handle"],
    [{ ad: ["ada"] }, '"ad"'],
    [{ add: "ada" }, "must be a list of handles"],
    [{ add: Array.from({ length: 999 }, (_, at) => `h${at}`) }, "at most 1000 handles"],
  ])
    expect((await patch({ twitterFeed: { blacklistedAccounts: change } })).body.error).toContain(cause);
});

test("a document is replaced only if it is what the save expects, and always if it expects nothing", async () => {
  const { call, get } = await (await startFundsRig()).signIn("ada");
  const put = async (body: object) => (await call("PUT", "/documents/watchlist", body)).status;
  const racing = await Promise.all([put({ text: "a", replaces: null }), put({ text: "b", replaces: null })]);
  // Tokens are checked on other threads, so either save may come first.
  expect(racing.toSorted()).toEqual([200, 409]);
  const first = racing[0] === 200 ? "a" : "b";
  expect(await put({ text: "c", replaces: first })).toBe(200);
  expect(await put({ text: "d", replaces: first })).toBe(409);
  expect(await get("/documents/watchlist")).toEqual({ text: "c" });
  expect(await put({ text: "e" })).toBe(200);
  expect(await get("/documents/watchlist")).toEqual({ text: "e" });
});
