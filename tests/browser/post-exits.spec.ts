import { cursorOnNewCoin, expect, pane, press, test } from "./support/fixtures";
import { backstage, choose, preview, typeInPalette } from "./support/palette";

test("a buy with the word deleted is sold when its post is deleted", async ({ terminal: page, mintwire }) => {
  const { api } = await backstage(mintwire);
  await cursorOnNewCoin(page, mintwire);
  await typeInPalette(page, "buy 0.2 deleted 100");
  await expect(preview(page)).toContainText("Post deleted sells 100%");
  await expect(preview(page)).not.toContainText("not fire");
  await press(page, "Enter");
  await expect(pane(page, "Automations")).toContainText(/Unprotected.*Post deleted.*watching/);
  await press(page, "g", "p", "j", "Shift+E");
  await expect(page.getByLabel("Post deleted sell %")).toHaveValue("100");
  await press(page, "Escape");

  const [{ postId }] = await api.get("/orders");
  await mintwire.drill("delete", { postId });
  await expect.poll(() => api.get("/journal")).toMatchObject([{ postId, ending: "post_deleted" }]);
  await expect(page.getByRole("note", { name: "The post" })).toHaveText("Drill Desk This post has been deleted.");

  await choose(page, "example exits");
  await expect(page.getByLabel("Strategy Name")).toBeFocused();
  await press(page, "Enter");
  await expect(page.getByRole("dialog", { name: "Assign strategies" })).toContainText("No open position is affected.");
  await press(page, "Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  const [{ id, post_deleted_sell_percentage }] = await api.get("/automations/strategies");
  expect(post_deleted_sell_percentage).toBe(100);
  expect(await api.get("/wallets")).toMatchObject([{ automation_strategy_id: id }, { automation_strategy_id: null }]);
});
