import { cursorOnNewCoin, expect, pane, press, test } from "./support/fixtures";
import { backstage, sendLine } from "./support/palette";

test("a buy with the word deleted is sold when its post is deleted", async ({ terminal: page, mintwire }) => {
  const { api } = await backstage(mintwire);
  await cursorOnNewCoin(page, mintwire);
  await sendLine(page, "buy 0.2 deleted 100");
  await expect(pane(page, "Automations")).toContainText(/Unprotected.*Post deleted.*watching/);
  await press(page, "g", "p", "j", "Shift+E");
  await expect(page.getByLabel("Post deleted sell %")).toHaveValue("100");

  const [{ postId }] = await api.get("/orders");
  await mintwire.drill("delete", { postId });
  await expect.poll(() => api.get("/journal")).toMatchObject([{ postId, ending: "post_deleted" }]);
});
