import { test as base, expect, type Page } from "@playwright/test";
import { startPractice } from "../../support/command";
import { tempFolder } from "../../support/temp-folder";
import { lag } from "./lag";

export { expect };

export const pane = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const cursorRow = (page: Page, name: string) => pane(page, name).getByRole("row", { selected: true });

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function enterPractice(page: Page, url: string) {
  await page.goto(`${url}/login`);
  await expect(page.getByRole("button", { name: "Enter practice" })).toBeFocused();
  await press(page, "Enter");
  await expect(page.getByRole("contentinfo")).toContainText(/Wallet 1 · [\d.]+ SOL/);
}

export type Mintwire = Awaited<ReturnType<typeof startPractice>>;

export const test = base.extend<{ flags: string[]; dataDir: string; mintwire: Mintwire; terminal: Page }>({
  flags: [["--quiet"], { option: true }],

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  dataDir: async ({}, provide) => {
    const folder = tempFolder();
    await provide(folder.path);
    folder.remove();
  },

  /** The built command, in practice mode with a data folder of its own. */
  mintwire: async ({ dataDir, flags }, provide) => {
    const running = await startPractice(dataDir, flags);
    await provide(running);
    await running.stop();
  },

  /** Fails the test on an uncaught error, and lets no request leave this machine. */
  page: async ({ page }, provide) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    if (process.env.LAG_MS) await lag(page.context(), Number(process.env.LAG_MS));
    await page.context().route(
      (url) => url.hostname !== "127.0.0.1" && url.hostname !== "localhost",
      (route) => route.abort(),
    );
    await provide(page);
    expect(faults).toEqual([]);
  },

  /** A page with the practice trader signed in. */
  terminal: async ({ page, mintwire }, provide) => {
    await enterPractice(page, mintwire.url);
    await provide(page);
  },
});

/** Posts, launches a coin that cites the post, and leaves the cursor on that coin. */
export async function cursorOnNewCoin(page: Page, { drill }: Mintwire, symbol = "PEPE"): Promise<string> {
  const { postId } = await drill("post", { text: `Here comes ${symbol}` });
  const { mint } = await drill("launch", { launchpad: "pump", symbol, postId });
  await expect(pane(page, "Feed")).toContainText(/Here comes|\d new/);
  await expect(async () => {
    await press(page, "g", "f", "Home");
    await expect(cursorRow(page, "Feed")).toContainText(`Here comes ${symbol}`, { timeout: 500 });
  }).toPass();
  await press(page, "Enter");
  await expect(cursorRow(page, "Tokens")).toHaveAttribute("data-id", mint);
  return mint;
}
