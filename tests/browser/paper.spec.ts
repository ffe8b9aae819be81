import { readFileSync } from "node:fs";
import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { apiClient } from "../support/api-client";
import { drillsAt } from "../support/command";
import { expectAccessible } from "./support/accessibility";
import { cursorOnNewCoin, cursorRow, expect, pane, press } from "./support/fixtures";
import { test } from "./support/live-server";
import { choose, preview, sendLine, typeInPalette } from "./support/palette";

test("a first live start offers paper, whose stop fires while the user is away and ends in the journal", async ({
  page,
  startLive,
}) => {
  const { url, net, ownerLink } = await startLive({ NODE_CREDITS_PER_MONTH: "1m" });
  const drill = drillsAt(net);
  await page.goto(ownerLink);
  await page.getByRole("button", { name: "Skip" }).click();
  await expect(page.getByRole("button", { name: "Start on paper" })).toBeFocused();
  await expect(page.locator("header").first()).toContainText("LIVE");
  await press(page, "Enter");
  await expect(page.getByRole("dialog")).toContainText(/slippage of 1%.*Alt 2.*allows 15%/);
  await page.getByLabel("Starting balance").fill("2,5");
  await press(page, "Enter");
  await expect(page.getByRole("contentinfo")).toContainText("Paper · 2.500 SOL");
  await expect(page.getByRole("banner")).toContainText("PAPER · live market");

  const mint = await cursorOnNewCoin(page, { url, netUrl: net, drill }, "=FROG");
  await sendLine(page, "buy 0.5 sl 20");
  await expect(page.getByText("Paper order filled")).toBeVisible();
  await expect(pane(page, "Positions")).toContainText("Paper");

  await page.evaluate(() => localStorage.setItem("mintwire-last-active", String(Date.now() - 3_600_000)));
  await page.goto(`${url}/api/health`);
  await drill("move", { mint, percent: -30 });
  const { user } = await (await page.request.get(`${url}/api/auth/refresh`)).json();
  const api = apiClient(url, user.accessToken);
  await expect.poll(() => api.get("/journal?paper=true")).toHaveLength(1);
  await page.goto(`${url}/dashboard/journal`);
  await expect(page.getByText(/^On paper: 1 exit fired, −0\.\d+ SOL realised\./)).toBeVisible();

  const journal = pane(page, "Journal");
  await expect(journal).toContainText("Paper total");
  await expect(pane(page, "Automations").getByRole("row", { name: /Sold .*=FROG/ })).toContainText(/Paper.*Sold/);
  await expect(journal).toContainText("=FROG");
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(pane(page, "Feed")).toBeHidden();
  await press(page, "j");
  await expect(cursorRow(page, "Journal")).toContainText("=FROG");
  await press(page, "Enter");
  const trip = page.getByRole("dialog", { name: "Paper round trip: =FROG" });
  await expect(trip).toContainText("Here comes =FROG");
  await expect(trip.getByRole("img", { name: /Bought for 0.5000 SOL.*Sold for/ })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.type("Too late");
  await press(page, "Escape");
  await expect(trip).toBeHidden();
  await page.setViewportSize({ width: 1600, height: 900 });

  await press(page, "5");
  await expect(journal.getByRole("grid", { name: "Round trips by exit" })).toContainText(/Stop loss10\/1/);
  const download = page.waitForEvent("download");
  await choose(page, "Export the journal");
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(
    /"'=FROG",\w+,pump,"Paper",true,.*,sl,.*"Too late"/,
  );
  await press(page, "g", "j", "p");
  await expect(journal).toContainText("No round trips yet");

  const real = { walletName: "Paper hands", privateKey: bs58.encode(Keypair.generate().secretKey) };
  await api.call("POST", "/wallets", real);
  await typeInPalette(page, `buy 0.1 ${mint} w2`);
  await expect(preview(page)).toContainText(/for a real wallet, with real money.*Real: Paper hands/);
  await page.reload();
  await expect(page.getByRole("banner")).toContainText("PAPER");
  await press(page, "Shift+X");
  await expect(page.getByText("Real wallets too, not only paper.")).toBeVisible();
});
