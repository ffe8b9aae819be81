import type { Page } from "@playwright/test";
import { startCommand } from "../../support/command";
import { test as base, expect, pane } from "./fixtures";

type StartLive = (env?: Record<string, string>) => Promise<{ url: string; net: string; ownerLink: string }>;

export const test = base.extend<{ startLive: StartLive }>({
  /** Starts a server in live mode, pointed at a practice net of its own. */
  startLive: async ({ host, dataDir }, provide) => {
    const net = await host.call("startNet");
    await provide(async (env) => ({
      ...(await host.call("startLive", { ...net.env, DATA_DIR: dataDir, ...env })),
      net: net.url,
    }));
    await host.call("stopAll");
  },
});

/** Its live server is the built command, and `ownerLink` is the link that the command prints. */
export const commandTest = test.extend({
  startLive: async ({ host, dataDir }, provide) => {
    const net = await host.call("startNet");
    let running: Awaited<ReturnType<typeof startCommand>> | undefined;
    await provide(async (env) => {
      const settings = { ...net.env, DATA_DIR: dataDir, PORT: new URL(host.url).port, ...env };
      running = await startCommand(["--live"], settings, /Open (\S+)\n[^]*?(http\S+owner=\S+)\n[^]*run: .* owner-link/);
      const [, url = "", ownerLink = ""] = running.match;
      return { url, net: net.url, ownerLink };
    });
    await running?.stop();
    await host.call("stopAll");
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
