import { randomBytes } from "node:crypto";
import { fileURLToPath } from "node:url";
import { chromium, expect as shown } from "@playwright/test";
import { expect, onTestFinished, test } from "vitest";
import { readConfig } from "../../cli/config";
import { startServer } from "../../cli/wiring/server";
import { BROWSER_FLAGS, findBrowser } from "../../scripts/find-browser.js";
import { createLog } from "../../server/base/log";
import { cursorOnNewCoin, type Mintwire, pane } from "../browser/support/fixtures";
import { preview, typeInPalette } from "../browser/support/palette";
import { callJson } from "../support/api-client";
import { drillsAt } from "../support/command";
import { startNet } from "../support/stack";
import { tempFolder } from "../support/temp-folder";
import { startNats, startPostgres } from "./support/servers";

const WEB_ROOT = fileURLToPath(new URL("../../dist/web", import.meta.url));
const see = shown.configure({ timeout: 30_000 });

test("the terminal names what is away, refuses orders, stays signed in through a reload, and trades again", async () => {
  const [net, postgres, nats, folder] = await Promise.all([
    startNet(),
    startPostgres({ fsync: false }),
    startNats(),
    tempFolder(),
  ]);
  onTestFinished(() => Promise.all([postgres.remove(), nats.remove()]).then(folder.remove));
  const cluster = {
    DATABASE_URL: postgres.url,
    NATS_URL: nats.urlFor("engine"),
    MASTER_KEY: randomBytes(32).toString("base64"),
  };
  const config = readConfig({ ...net.env, ...cluster, DATA_DIR: folder.path, PORT: "0" }, "practice");
  const server = await startServer(config, createLog("silent"), WEB_ROOT);
  onTestFinished(() => server.close());
  const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
  await page.request.post(`${server.url}/api/auth/practice`);
  await page.goto(`${server.url}/dashboard/twitter-feed`);
  const notice = page.getByRole("status").filter({ hasText: "is away" });
  const pointAtCoin = async (symbol: string) => {
    await see(page.getByRole("contentinfo")).toContainText(/Wallet 1 · [\d.]+ SOL/);
    await see.poll(async () => (await callJson(`${server.url}/api/health`)).body.posts).toBe("connected");
    await cursorOnNewCoin(page, { drill: drillsAt(net.url) } as Mintwire, symbol);
  };
  await pointAtCoin("BEFORE");
  const positions = pane(page, "Positions");
  await typeInPalette(page, "b 0.1 sl 50");
  await see(preview(page)).toHaveAttribute("aria-busy", "false");
  await page.keyboard.press("Enter");
  await see(positions).toContainText("Protected");

  await nats.stop();
  await see(notice).toContainText("(NATS) is away");
  await see(page.getByRole("contentinfo")).toContainText("prices not updating");
  await see(page.getByRole("region", { name: "Automations" })).toContainText("Out of date");
  await see(positions).toContainText(/Stale price[^]*Exits unknown/);
  await page.keyboard.press("b");
  await see(page.getByText("This request was not carried out")).toBeVisible();
  await nats.start();
  await see(notice).toBeHidden();
  await see(page.getByRole("contentinfo")).toContainText(/prices [\d.]+ s old/);
  await see(positions).not.toContainText("Stale price");

  await postgres.stop();
  await see(notice).toContainText("(PostgreSQL) is away");
  await see(page.getByRole("region", { name: "Chart" })).toContainText("Not live");
  for (const name of ["Positions", "Automations"]) await see(pane(page, name)).toContainText("Exits waiting");
  await see(pane(page, "Automations")).not.toContainText("1 protected");
  await page.reload();
  await see(page.getByRole("alert")).toContainText("(PostgreSQL) is away");
  await postgres.start();
  await see(page.getByRole("region", { name: "Tokens" })).toBeVisible();
  expect(page.url()).toContain("/dashboard/");
  await pointAtCoin("AFTER");
  await page.keyboard.press("b");
  await see(page.getByText("Transaction confirmed!")).toBeVisible();
  await see(positions).toContainText("AFTER");
  await see(positions).toContainText("Protected");
}, 180_000);
