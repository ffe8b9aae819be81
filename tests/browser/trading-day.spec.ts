import type { Locator, Page } from "@playwright/test";
import { callJson } from "../support/api-client";
import { cursorOnNewCoin, cursorRow, enterByLoginPage, expect, pane, press, test } from "./support/fixtures";
import { backstage, choose, sendLine } from "./support/palette";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

async function tabTo(page: Page, control: Locator) {
  await expect(control).toBeVisible();
  for (let tabs = 0; tabs < 30 && !(await control.evaluate((element) => element.matches(":focus"))); tabs++)
    await press(page, "Tab");
  await expect(control).toBeFocused();
}

async function typeInto(page: Page, field: Locator, text: string) {
  await tabTo(page, field);
  await press(page, "ControlOrMeta+a");
  await page.keyboard.type(text);
}

test("a whole trading day with no pointer event", async ({ page, mintwire }) => {
  const pointerEvents: string[] = [];
  await page.exposeFunction("sawPointer", (type: string) => pointerEvents.push(type));
  await page.addInitScript(`for (const type of ["pointerdown", "pointerup", "mousedown", "wheel", "touchstart"])
    addEventListener(type, () => sawPointer(type), true)`);
  const { api, launch, statuses } = await backstage(mintwire);
  const dialog = page.getByRole("dialog");
  const statusBar = page.getByRole("contentinfo");
  const bonk = await launch("BONK");
  await enterByLoginPage(page, mintwire.url);

  await test.step("build and save a layout", async () => {
    await press(page, "v");
    await expect(statusBar.getByText("portfolio")).toBeInViewport({ ratio: 1 });
    await press(page, "d");
    await expect(dialog).toContainText("Split Feed");
    await press(page, "m");
    await expect(pane(page, "Messages")).toBeVisible();
    await press(page, "Shift+ArrowUp", "v", "s");
    await typeInto(page, dialog.getByLabel("Layout name"), "Busy day");
    await press(page, "Enter");
    await expect.poll(async () => (await api.get("/documents/layouts")).text).toContain("Busy day");
    await press(page, "v", "1");
    await expect(pane(page, "Messages")).toBeHidden();
    await choose(page, "busy");
    await expect(pane(page, "Messages")).toBeVisible();
  });

  const wallet = await test.step("create a wallet and switch between wallets", async () => {
    await choose(page, "create wallet");
    await typeInto(page, dialog.getByLabel("Wallet Name"), "Scalps");
    await tabTo(page, dialog.getByRole("button", { name: /^Copy/ }).last());
    await press(page, "Enter");
    const done = dialog.getByRole("button", { name: "I've Saved the Private Key" });
    await expect(done).toBeEnabled();
    await tabTo(page, done);
    await press(page, "Enter");
    await expect(dialog).toBeHidden();
    const created = (await api.get("/wallets")).at(-1);
    const airdrop = { jsonrpc: "2.0", id: 1, method: "requestAirdrop", params: [created.walletAddress, 5e9] };
    await callJson(mintwire.netUrl, "POST", airdrop);
    await press(page, "w", "2");
    await expect(statusBar).toContainText("Wallet 2 ·");
    await choose(page, "scalps");
    await expect(statusBar).toContainText(/Scalps · [1-9]/);
    return created;
  });

  await test.step("search, buy by key and by order line, and sell", async () => {
    const pepe = await cursorOnNewCoin(page, mintwire);
    await press(page, "b");
    await expect.poll(statuses).toEqual(["filled"]);
    await press(page, "/");
    await page.keyboard.type("bon");
    await expect(dialog.getByRole("option")).toContainText("BONK");
    await press(page, "Enter");
    await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", bonk);
    await sendLine(page, "b .2 sl 40");
    await expect(pane(page, "Positions")).toContainText("BONK");
    await choose(page, "pepe");
    await expect(cursorRow(page, "Positions")).toContainText("PEPE");
    await press(page, "s", "s");
    await sendLine(page, "sell all bonk");
    await expect.poll(statuses).toEqual(["filled", "filled", "filled", "filled"]);
    expect(await api.get("/orders")).toMatchObject(
      [bonk, pepe, bonk, pepe].map((mint) => ({ mint, walletId: wallet.id })),
    );
  });

  await test.step("write a strategy, then edit it", async () => {
    await choose(page, "create strategy");
    await typeInto(page, dialog.getByLabel("Strategy Name"), "Tight");
    await typeInto(page, dialog.getByLabel("Stop loss trigger"), "20");
    await typeInto(page, dialog.getByLabel("Stop loss sell %"), "100");
    await press(page, "Enter");
    await expect(dialog).toBeHidden();
    await choose(page, "tight");
    await typeInto(page, dialog.getByLabel("Stop loss trigger"), "12.5");
    await press(page, "Enter");
    await expect(dialog).toBeHidden();
    const saved = (await api.get("/automations/strategies")).find(({ name }: { name: string }) => name === "Tight");
    expect(Math.abs(saved.sl_trigger_percentage)).toBe(12.5);
  });

  await test.step("change a setting", async () => {
    await choose(page, "edit trading preferences");
    await typeInto(page, page.getByLabel("Quick Buy Amount"), "0.25");
    await press(page, "Enter");
    await expect(statusBar).toContainText("buy 0.25 / 0.5");
  });
  expect(pointerEvents).toEqual([]);
});
