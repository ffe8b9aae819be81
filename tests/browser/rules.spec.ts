import { expectAccessible } from "./support/accessibility";
import { cursorRow, expect, pane, press, test } from "./support/fixtures";
import { loseNextReply } from "./support/hold-requests";
import { backstage, palette } from "./support/palette";

test("a rule is written from a post, tried on paper and edited, and a post is armed with real money", async ({
  terminal: page,
  mintwire,
}) => {
  const { api, launch } = await backstage(mintwire);
  const rules = () => api.get("/automations/rules");
  const preview = page.getByRole("region", { name: "Rule preview" });
  const confirmation = page.getByRole("dialog", { name: "Arm this rule with play money?" });
  async function cursorOnNewPost(text: string) {
    const { postId } = await mintwire.drill("post", { text });
    await expect(async () => {
      await press(page, "Shift+N");
      await expect(cursorRow(page, "Feed")).toContainText(text, { timeout: 300 });
    }).toPass();
    return postId;
  }

  await cursorOnNewPost("Something is coming");
  await press(page, "a");
  const field = page.getByRole("combobox");
  await expect(field).toHaveValue(/^when @\w+ ca buy 0.1 $/);
  const line = await field.inputValue();
  await field.fill("when @nobody ca buy 1");
  await expect(palette(page).locator("mark")).toHaveText("@nobody");
  await field.fill(`${line}max 2`);
  await expect(preview).toContainText(/at most 2 coins.*Spends at most0\.2\d+ SOL of play money/);
  await press(page, "Enter");
  await expect(confirmation.getByRole("button", { name: "Cancel" })).toBeFocused();
  await press(page, "Escape");
  await expect(field).toHaveValue(`${line}max 2`);
  await expect(preview).toHaveAttribute("aria-busy", "false");
  await press(page, "Enter");
  await expect(confirmation).toBeVisible();
  await press(page, "Tab", "Enter");
  await expect(page.getByText("Rule armed on Paper")).toBeVisible();
  await expect(confirmation).toBeHidden();
  await expect(pane(page, "Automations")).toContainText("0 of 2 bought");
  await expect(page.getByRole("contentinfo")).toContainText("Wallet 1");

  // The first answer is lost on its way back, and Enter again arms no second rule.
  await press(page, "g", "a", "Home", "e");
  await page.keyboard.insertText("sl 25");
  await expect(preview).toContainText(/This ends the rule.*on paper/);
  await loseNextReply(page, "**/api/automations/rules");
  await press(page, "Enter");
  await expect(page.getByText("Rule not armed")).toBeVisible();
  await press(page, "Enter");
  await expect(palette(page)).toBeHidden();
  expect(await rules()).toMatchObject([{ status: "armed", paper: true }, { status: "ended" }]);

  const mint = await launch("PEPE");
  await mintwire.drill("post", { text: `Scam: ${mint}` });
  const row = pane(page, "Automations").getByRole("row", { name: /sl 25/ });
  await expect(row).toContainText("skipped");
  await mintwire.drill("post", { text: `Here it is: ${mint}` });
  await expect(row).toContainText(/1 of 2 bought · \d skipped.*Result, 1 open −0\.\d+ SOL/);
  await row.getByText(/sl 25/).click();
  await press(page, "Enter");
  await expect(page.getByRole("grid", { name: "Matches" })).toContainText(/bought.*posted its address.*skipped.*scam/);
  await expectAccessible(page);
  await press(page, "End", "p");
  await expect(cursorRow(page, "Feed")).toContainText("Scam:");

  // Real money is confirmed for the first post, and not again for the same terms.
  await cursorOnNewPost("Soon");
  await press(page, "Shift+W");
  await expect(confirmation).toContainText(/Arm for up to 0\.1\d+ SOL/);
  await press(page, "Tab", "Tab", "Enter");
  await expect(cursorRow(page, "Feed")).toContainText(/Armed \d+[sm]0.1 SOL · Wallet 1/);
  await expect(confirmation).toBeHidden();
  await press(page, "Escape");
  await expect(page.getByText("Post disarmed")).toBeVisible();
  await expect(cursorRow(page, "Feed")).not.toContainText("Armed");
  const postId = await cursorOnNewPost("Any moment");
  await press(page, "Shift+W", "Shift+W");
  await expect(cursorRow(page, "Feed")).toContainText("Armed");
  const { mint: linked } = await mintwire.drill("launch", { launchpad: "pump", symbol: "SOON", postId });
  await expect
    .poll(async () => (await rules()).filter((rule: { postId: string }) => rule.postId))
    .toMatchObject([
      { status: "done", mints: [linked], paper: false },
      { status: "ended", mints: [] },
    ]);
});
