import { callJson } from "../support/api-client";
import { expectAccessible } from "./support/accessibility";
import { expect, pane, press } from "./support/fixtures";
import { test } from "./support/live-server";
import { choose } from "./support/palette";

test("a live terminal shows what the budget has given up and what the node refuses, and rests while hidden", async ({
  page,
  startLive,
}) => {
  // A day's allowance is one credit, which start-up spends.
  const { url, net, ownerLink } = await startLive({ NODE_CREDITS_PER_MONTH: "32" });
  const asked: string[] = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => asked.push(JSON.parse(`${payload}`).method)),
  );
  await page.clock.install();
  await page.goto(ownerLink);
  await expect(page).toHaveURL(`${url}/onboarding`);
  await page.goto(`${url}/dashboard/tokens`);
  await page.getByRole("dialog", { name: "No Trading Wallet Detected" }).getByRole("button", { name: "Close" }).click();

  await expect(page.getByRole("contentinfo")).toContainText("/month, budget 32 · launches paused");
  await expect(pane(page, "Tokens")).toContainText("Launches are paused");
  await choose(page, "node's credits");
  const dialog = page.getByRole("dialog", { name: "Node credits" });
  await expect(dialog).toContainText("32 credits a month");
  await expect(dialog.getByRole("alert")).toHaveText([/coins' figures/, /lists' prices/, /launches/]);
  await expectAccessible(page);
  await press(page, "Escape");

  const notice = page.getByRole("status").filter({ hasText: "credits are used up" });
  await callJson(`${net}/drill/node`, "POST", { creditsUsedUp: true });
  await expect(notice.first()).toBeVisible({ timeout: 30_000 });

  const setHidden = (hidden: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  const lastAsked = () => asked.findLast((method) => method.endsWith("subscribe"));
  await setHidden(true);
  expect(lastAsked()).toBe("subscribe");
  await page.clock.fastForward("05:01");
  await expect.poll(lastAsked).toBe("unsubscribe");
  await setHidden(false);
  await expect.poll(lastAsked).toBe("subscribe");
});
