import type { Page } from "@playwright/test";
import { callJson } from "../../support/api-client";
import { startCommand } from "../../support/command";
import { test as base, expect, pane } from "./fixtures";

type StartLive = (env?: Record<string, string>) => Promise<{ url: string; net: string; output: () => string }>;

export const test = base.extend<{ startLive: StartLive }>({
  /** Starts the built command in live mode, pointed at a practice net of its own. */
  startLive: async ({ dataDir }, provide) => {
    const net = await startCommand(["practice-net", "--port", "0", "--quiet"], {}, /http:\/\/127\.0\.0\.1:\d+(?=\D)/);
    const running = [net];
    await provide(async (env) => {
      const settings = { ...(await callJson(`${net.match[0]}/drill/env`)).body, DATA_DIR: dataDir, PORT: "0", ...env };
      const server = await startCommand(["--live"], settings, /Open (\S+)\n[^]*run: mintwire owner-link/);
      running.unshift(server);
      return { url: server.match[1]!, net: net.match[0], output: server.output };
    });
    for (const command of running) await command.stop();
  },
});

/**
 * Begins to make an API key, which needs a fresh sign-in. No test can wait five minutes, so the server's refusal is
 * stood in for until the page brings a token from a later sign-in.
 */
export async function beginStaleAction(page: Page, url: string) {
  let staleSignIn: string | undefined;
  await page.route("**/api/api-keys", (route) => {
    if (route.request().method() !== "POST") return route.fallback();
    const claims = route.request().headers().authorization!.split(".")[1]!;
    const { at } = JSON.parse(Buffer.from(claims, "base64url").toString());
    if (at !== (staleSignIn ??= at)) return route.fallback();
    return route.fulfill({ status: 403, json: { code: "auth.stale", error: "Please sign in again to do this." } });
  });
  await page.goto(`${url}/dashboard/settings`);
  await page.getByRole("dialog", { name: "No Trading Wallet Detected" }).getByRole("button", { name: "Close" }).click();
  await pane(page, "Settings").getByRole("button", { name: "Create API key" }).click();
  await page.getByLabel("Name", { exact: true }).fill("sniper");
  await page.keyboard.press("Enter");
  const prompt = page.getByRole("dialog", { name: "Confirm that it is you" });
  await expect(prompt).toBeVisible();
  return prompt;
}
