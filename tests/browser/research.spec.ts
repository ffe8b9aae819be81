import { expectAccessible } from "./support/accessibility";
import { cursorRow, expect as usualExpect, pane, press, test } from "./support/fixtures";
import { holdRequests } from "./support/hold-requests";
import { backstage, highlighted, typeInPalette } from "./support/palette";

// Each answer waits for a process to start.
const expect = usualExpect.configure({ timeout: 45_000 });

test("a rule is replayed, cancelled, compared and armed on paper, and its author is counted", async ({
  terminal: page,
  mintwire,
}) => {
  test.slow();
  const { api, launch } = await backstage(mintwire);
  // A pause on a slow machine would otherwise fetch the scores early.
  const releaseScores = await holdRequests(page, "**/api/research/authors");
  const mint = await launch("FROG");
  await mintwire.drill("post", { text: `<b>Frogs</b> ${mint}` });
  const card = pane(page, "Feed").getByRole("article").filter({ hasText: "Frogs" });
  await expect(card).toContainText("FROG");
  await press(page, "Shift+N", "a");
  const line = await page.getByRole("combobox").inputValue();
  await press(page, "Escape");
  // The recording must reach past the buy's landing.
  await expect.poll(async () => (await api.call("POST", "/research/replay", { line })).body.trades).toHaveLength(1);

  const research = pane(page, "Research");
  await page.route("**/api/research/replay", () => undefined, { times: 1 });
  await typeInPalette(page, `${line}sl 20`);
  await press(page, "ArrowDown");
  await expect(highlighted(page)).toContainText("Replay this rule");
  await press(page, "Enter");
  await expect(research.getByRole("progressbar")).toBeVisible();
  const cancel = page.waitForRequest((request) => request.method() === "DELETE");
  await press(page, "Escape");
  await cancel;
  await expect(research).toContainText(/On every post.*It was cancelled/);

  await press(page, "e");
  await expect(research).toContainText(/At most 1 buy.*1 stayed open.*Buys 0.1 SOL.*Simulated Delay/);
  await press(page, "j");
  await expect(cursorRow(page, "Research")).toContainText("FROGOpen");
  await press(page, "Enter");
  const trade = page.getByRole("dialog", { name: "Replayed trade: FROG" });
  await expect(trade).toContainText("<b>Frogs</b>");
  await expect(trade.getByRole("img", { name: /Bought for 0.1000 SOL/ })).toBeVisible();
  await press(page, "Escape");
  await expect(trade).toBeHidden();

  await press(page, "c");
  await expect(research.getByRole("table", { name: "Stops against take-profits" }).getByRole("cell")).toHaveCount(25);
  await expect(research).toContainText(/earlier two thirds.*no cell is called best/);
  await expectAccessible(page);

  await press(page, "p");
  await page.getByRole("button", { name: "Make it and arm" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  const repeat = page.waitForResponse("**/automations/rules");
  await press(page, "p");
  await repeat;
  expect(await api.get("/automations/rules")).toMatchObject([{ line: `${line}sl 20`, paper: true }]);

  await expect(card).not.toContainText("1 post");
  const before = await card.boundingBox();
  releaseScores();
  await press(page, "1");
  await expect(card).toContainText("1 post");
  expect(await card.boundingBox()).toEqual(before);
  await press(page, "j", "t");
  await expect(cursorRow(page, "Research")).toContainText(/T1\d*11–+$/);
  await press(page, "Enter");
  await expect(research).toContainText(/coin buy 0.1On every post.*FROG/);
  await press(page, "1");
  await expect(cursorRow(page, "Research")).toContainText("T1");

  // A fill can change the delay that the scores assume.
  let unanswered = 0;
  await page.route("**/api/research/authors", () => void unanswered++);
  const askedAgain = page.waitForRequest("**/api/research/authors");
  await api.call("POST", "/orders", { tradeId: "buy", tokenAddress: mint, side: "buy" });
  await expect(pane(page, "Positions")).toContainText("FROG");
  await press(page, "2", "1");
  await askedAgain;

  // While that answer is awaited, another fill adds no request.
  await api.call("POST", "/orders", { tradeId: "sell", tokenAddress: mint, side: "sell", amount: 100 });
  await expect(pane(page, "Positions")).not.toContainText("FROG");
  await press(page, "2", "1");
  await expect(cursorRow(page, "Research")).toContainText("T1");
  expect(unanswered).toBe(1);
});
