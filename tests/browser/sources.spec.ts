import type { SourceStatus } from "../../protocol/posts/sources";
import { enterPractice as enterAsScript } from "../support/api-client";
import { expectAccessible } from "./support/accessibility";
import { cursorRow, enterPractice, expect, pane, press, test } from "./support/fixtures";
import { choose } from "./support/palette";
import { stageSocket } from "./support/staged-socket";

test("watched accounts are pasted, imported, found and removed, and smart followers crawled, by keyboard", async ({
  terminal: page,
  mintwire,
}) => {
  test.slow();
  // Playwright starts catching file choosers a moment after it is asked to, and a key press can get there first.
  page.on("filechooser", (chooser) => chooser.setFiles("tests/watched/fixtures/people.xlsx"));
  const [sources, dialog] = [pane(page, "Sources"), page.getByRole("dialog")];
  const paste = async (text: string) => {
    await expect(dialog.getByLabel("Accounts", { exact: true })).toBeFocused();
    await page.keyboard.insertText(text);
  };
  const search = async (text: string) => {
    await press(page, "f");
    await page.keyboard.type(text);
    await press(page, "Enter");
  };
  await press(page, "g", "u", "z");
  await expect(sources.getByRole("listitem").filter({ hasText: "X Activity API" })).toContainText("Connected");
  await mintwire.drill("post", { text: "gm" });
  await expect(page.getByRole("contentinfo")).toContainText(/\d sources · [\d.]+ m?s/);
  await expect(sources.getByRole("meter")).toHaveAttribute("aria-valuetext", /^\$0\.\d\d of \$1,000\.00$/);

  await search("x.com/practice_harbourwire");
  await expect(cursorRow(page, "Sources")).toContainText(/@practice_harbourwire.*Watching/);
  await press(page, "d");
  await expect(sources).toContainText("No account matches");
  await expect(sources.getByRole("button", { name: "Undo" })).toBeVisible();
  await press(page, "u");
  await expect(sources.getByRole("row")).toContainText(/@practice_harbourwire.*Watching/);

  await press(page, "a");
  await paste("Name\tHandle\nHarbour\t@PRACTICE_HarbourWire\nNobody\tx.com/nobody_here\nAda\tAda Lane");
  await expect(dialog.getByRole("status")).toHaveText("1 to add 1 already there 1 skipped");
  await expect(dialog.getByRole("list", { name: "Skipped" })).toContainText("Line 4: Ada Lane");
  await expectAccessible(page);
  await press(page, "Control+Enter");
  await expect(dialog).toBeHidden();

  await press(page, "a");
  await paste("");
  await press(page, "Tab", "Enter");
  await expect(dialog.getByRole("status")).toHaveText("4 to add 0 already there 2 skipped");
  await press(page, "Control+Enter");
  await expect(dialog).toBeHidden();

  await search("not found");
  await expect(sources.getByRole("row")).toHaveCount(5);
  const retried = page.waitForRequest((request) => request.url().endsWith("/watched") && request.method() === "POST");
  await press(page, "r");
  expect((await retried).postDataJSON().accounts).toHaveLength(5);
  await expect(page.getByText("Looking again for 5 accounts")).toBeVisible();
  await expect(sources.getByRole("row").filter({ hasText: "Not found" })).toHaveCount(5);
  await press(page, "Shift+D");
  await expect(dialog).toContainText("Stop watching 5 accounts?");
  await press(page, "Tab", "Enter");
  await expect(sources).toContainText("No account matches");

  await choose(page, "add smart accounts");
  await paste("practice_harbourwire, practice_orbitworks, practice_memearchive, nobody_here");
  await press(page, "Control+Enter");
  await expect(sources).toContainText("No index yet");
  await expect(dialog).toBeHidden();
  await press(page, "c");
  await expect(dialog).toContainText(/Step 1 of 2.*Cost\$0\.04/);
  await press(page, "Tab", "Enter");
  await expect(dialog).toContainText("Step 2 of 2");
  await expect(dialog.getByRole("button", { name: "Close" })).toBeFocused();

  await press(page, "Shift+Tab");
  await page.keyboard.type("0,02");
  await press(page, "Tab", "Tab");
  await expect(dialog.getByRole("button", { name: "Spend up to $0.02" })).toBeFocused();
  await press(page, "Enter");
  await expect(dialog).toContainText(/Stopped at 2 of \d+ entries\$0\.02 of \$0\.02The confirmed limit is reached/);
  await expectAccessible(page);
  await press(page, "Tab", "Enter");
  await expect(dialog).toContainText("Every list that X will give has been read");
  await press(page, "Escape");
  await expect(sources.getByRole("row").filter({ hasText: "Indexed" })).toHaveCount(3);
  await expect(sources.getByRole("row").filter({ hasText: "@nobody_here" })).toContainText("no account");
  await expectAccessible(page);
});

test("on a phone the status bar names a source that is down, and a guest sees only the states", async ({
  page,
  mintwire,
}) => {
  const { sources: real } = await (await enterAsScript(mintwire.url)).get("/sources");
  const send = await stageSocket(page, "source_status");
  // Practice has no guests. That the server refuses one is tested through the API.
  await page.route("**/api/auth/*", async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replace('"account":"practice"', '"account":"telegram"'),
    });
  });
  await page.setViewportSize({ width: 390, height: 844 });
  await enterPractice(page, mintwire.url);
  const down = { state: "down", reason: "X answered 401." } as const;
  send({
    type: "source_status",
    data: real.map((one: SourceStatus) => ({ ...one, ...(one.name === "x-stream" && down) })),
  });
  await page.getByRole("button", { name: "X filtered stream down" }).click();
  await expect(pane(page, "Sources").getByRole("listitem").filter({ hasText: "Down" })).toContainText(down.reason);
  await press(page, "a");
  await expect(page.getByRole("dialog").or(pane(page, "Sources").getByRole("textbox"))).toHaveCount(0);
  await expectAccessible(page);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});
