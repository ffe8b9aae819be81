import { Keypair } from "@solana/web3.js";
import type { Page } from "@playwright/test";
import bs58 from "bs58";
import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, cursorRow, enterPractice, expect, pane, press, test } from "./support/fixtures";
import { holdRequests } from "./support/hold-requests";
import { highlighted, typeInPalette, watchTrades } from "./support/palette";

const rowOf = (page: Page, name: string, id: string) => pane(page, name).locator(`[data-id="${id}"]`);
const toasts = (page: Page) => page.locator("[data-sonner-toaster]");
const expectFocus = (page: Page, name: string) => expect(pane(page, name)).toHaveAttribute("data-focused", "true");

async function paste(page: Page, text: string) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await press(page, "ControlOrMeta+v");
}

test("one key shows the developer's launches and leaves b live, and coins are hidden with undo", async ({
  page,
  mintwire: { url, drill },
}) => {
  const trades = watchTrades(page);
  await enterPractice(page, url);
  const { mint: rug, creator } = await drill("launch", { symbol: "RUG" });
  await drill("rug", { mint: rug });
  const { mint: moon } = await drill("launch", { symbol: "MOON", creator });
  await drill("graduate", { mint: moon });
  const { mint: next } = await drill("launch", { symbol: "NEXT", creator });
  await expect(rowOf(page, "Tokens", next)).toBeVisible();
  await press(page, "g", "t", "Home");
  await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", next);

  const developer = pane(page, "Developer");
  await press(page, "Shift+V");
  await expect(developer).toContainText("2 earlier launches · 1 graduated · best $");
  await expect(rowOf(page, "Developer", rug)).toContainText(/RUG.*\$[\d.]+k.*after \d+s/);
  await expect(rowOf(page, "Developer", moon)).toContainText(/MOON.*Graduated.*Not yet/);
  await expect(rowOf(page, "Developer", creator)).toContainText(/Developer.*%0\.500$/);
  await expectFocus(page, "Tokens");
  await press(page, "b");
  await expect(pane(page, "Positions")).toContainText("NEXT");
  expect(trades).toMatchObject([{ side: "buy", tokenAddress: next }]);

  await press(page, "j", "d");
  await expect(rowOf(page, "Tokens", moon)).toBeHidden();
  await expect(cursorRow(page, "Tokens")).toHaveCount(0);
  await press(page, "u");
  await expect(rowOf(page, "Tokens", moon)).toBeVisible();

  // In the pane itself, the trade keys go with its cursor, and it says so.
  await press(page, "g", "d", "End");
  await expect(cursorRow(page, "Developer")).toHaveAttribute("data-id", rug);
  await expect(developer).toContainText("Trade keys act on RUG");
  await press(page, "Shift+D");
  await expect(rowOf(page, "Tokens", rug)).toBeHidden();
  await expect(rowOf(page, "Tokens", next)).toContainText("Hidden");
  await expectAccessible(page);
  await press(page, "Enter");
  await expect(cursorRow(page, "Tokens")).toContainText(/RUG.*Hidden/);

  await developer.getByRole("button", { name: "1 hidden" }).click();
  await expect(page.getByRole("list", { name: "Developers" })).toContainText("launched NEXT");
  await page.getByRole("button", { name: /^Restore \w{4}\.\.\./ }).click();
  await expect(page.getByRole("list", { name: "Developers" })).toBeEmpty();
  await press(page, "Escape");
  await developer.getByRole("button", { name: "Hide coin" }).click();
  await expect(cursorRow(page, "Tokens")).toContainText("Hidden");
  await toasts(page).getByRole("button", { name: /^Undo/ }).click();
  await expect(cursorRow(page, "Tokens")).not.toContainText("Hidden");

  // A pane that is only visiting is not pushed out while it has the focus.
  await press(page, "g", "m", "Shift+V");
  await expect(developer).toContainText("Graduated");
  await expectFocus(page, "Messages");
  expect(trades).toHaveLength(1);
});

test("a pasted coin, wallet or post is gone to, and a paste never trades or sends a key", async ({
  page,
  context,
  mintwire,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const trades = watchTrades(page);
  const lookups: string[] = [];
  page.on("request", (request) => request.url().includes("?q=") && lookups.push(request.url()));
  await enterPractice(page, mintwire.url);
  const { postId } = await mintwire.drill("post", { text: "An older post" });
  const { mint, creator } = await mintwire.drill("launch", { symbol: "FROG", postId: "12345" });
  await cursorOnNewCoin(page, mintwire);

  // The cursor is still on PEPE while the paste is looked up.
  const release = await holdRequests(page, "**/api/lookup*");
  await paste(page, `https://pump.fun/coin/${mint}`);
  await press(page, "b");
  release();
  await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", mint);

  await paste(page, ` ${creator}\n`);
  await expectFocus(page, "Developer");
  await expect(rowOf(page, "Developer", mint)).toContainText("FROG");
  await expect(pane(page, "Developer")).toContainText("Trade keys act on no coin");

  const postLink = `https://x.com/someone/status/${postId}?s=20`;
  await paste(page, postLink);
  await expectFocus(page, "Feed");
  await expect(cursorRow(page, "Feed")).toContainText("An older post");

  await press(page, "g", "t", "f");
  await paste(page, creator);
  await expectFocus(page, "Developer");
  await typeInPalette(page, postLink);
  await expect(highlighted(page)).toContainText("An older post");
  await press(page, "Enter");
  await expectFocus(page, "Feed");

  await paste(page, "https://x.com/someone/status/12345");
  await expect(toasts(page)).toContainText("That post is not in your feed");
  await expectFocus(page, "Tokens");
  await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", mint);
  await press(page, "d");
  await expect(pane(page, "Tokens")).toContainText("You have hidden 1 coin of this post.");

  const asked = lookups.length;
  await paste(page, bs58.encode(Keypair.generate().secretKey));
  await expect(toasts(page)).toContainText("private key");
  await paste(page, "buy 1");
  await expect(toasts(page)).toContainText("no link to a coin or a post");
  expect([lookups.length, trades]).toEqual([asked, []]);
});
