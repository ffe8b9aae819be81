import type { Order } from "../../protocol/trading/order";
import { expectAccessible } from "./support/accessibility";
import { cursorRow, enterPractice, expect, pane, press, test } from "./support/fixtures";

test("one key changes the fees, and two buy the newest post's leading coin with the Feed out of sight", async ({
  page,
  mintwire: { url, drill },
}) => {
  const orders: Order[] = [];
  let leader: string | undefined;
  page.on("websocket", (socket) => {
    socket.on("framereceived", ({ payload }) => {
      const { type, data } = JSON.parse(String(payload));
      if (type === "post_coins") leader = data[0]?.leader.mint;
      if (type === "order_update" && data.status === "filled") orders.push(data);
    });
  });
  await page.clock.install();
  await enterPractice(page, url);
  await press(page, "g", "p", "z");
  await expect(pane(page, "Feed")).toBeHidden();
  const { postId } = await drill("post", { text: "Otters for everyone" });
  const { mint: first } = await drill("launch", { launchpad: "pump", symbol: "FIRST", postId });
  const { mint: second } = await drill("launch", { launchpad: "pump", symbol: "SECOND", postId });
  await drill("move", { mint: second, percent: 40 });
  await expect.poll(() => leader).toBe(second);
  await page.clock.runFor(1_000);

  // The save never comes back.
  await page.route("**/api/settings", () => undefined);
  await press(page, "Alt+2", "Shift+N", "b");
  await expect(page.getByRole("contentinfo")).toContainText("P2 buy 0.1 / 0.5 · slip 15% · fee 0.001");
  await expect.poll(() => orders.length).toBe(1);
  expect(orders[0]).toMatchObject({ mint: second, postId, preset: 2 });
  expect(Number(orders[0]!.fill!.networkFeeLamports)).toBeCloseTo(1_005_000, -3);
  await press(page, "z");
  await expect(pane(page, "Chart")).toContainText("SECOND");

  await drill("move", { mint: first, percent: 90 });
  await expect(cursorRow(page, "Feed")).toContainText(/SECOND.*FIRST leads at/);
  await press(page, "s", "s");
  await expect.poll(() => orders[1]).toMatchObject({ side: "sell", mint: second });

  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 1_000));
  await press(page, "n");
  await drill("move", { mint: second, percent: 80 });
  await expect(cursorRow(page, "Feed")).toContainText(/FIRST.*SECOND leads at/);
  await press(page, "n", "b");
  await page.clock.resume();
  await expect(page.getByText("SECOND has only just taken the lead, so nothing was traded.")).toBeVisible();
  expect(orders).toHaveLength(2);
});

test("a hidden author is found, put in a tier and reached by one key, with words highlighted", async ({
  terminal: page,
  mintwire: { drill },
}) => {
  const feed = pane(page, "Feed");
  await drill("post", { text: "A new LISTING <b>today</b>" });
  await drill("post", { text: "Good morning" });
  await press(page, "g", "s");
  await page.getByLabel("Highlighted Words").fill("listing");
  await press(page, "Enter", "Enter");
  await expect(feed.locator("mark")).toHaveText("LISTING");
  await page.getByLabel("Minimum Follower Count").fill("900m");
  await press(page, "Enter");
  await expect(feed).toContainText("Your filters hide 2 posts");

  await press(page, "Escape", "Shift+T");
  await expect(page.getByText("The feed has no post by an author in tier 1.")).toBeVisible();
  await press(page, "Shift+H", "Shift+F");
  await page.keyboard.type("today");
  await press(page, "Enter");
  await expect(feed.getByRole("row")).toHaveText([/Hidden: Fewer than 900,000,000 followers.*<b>today<\/b>/]);
  await press(page, "1");
  await expect(page.getByRole("button", { name: /^Remove @practice_drilldesk/i })).toBeAttached();
  await press(page, "g", "t", "Shift+T");
  await expect(cursorRow(page, "Feed")).toContainText(/Tier 1.*Good morning/);
  await expect(feed.getByRole("row")).toHaveCount(2);
  await expectAccessible(page);
});
