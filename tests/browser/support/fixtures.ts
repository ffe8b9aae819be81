import { test as base, expect, type Page } from "@playwright/test";
import { drillsAt, startPractice, untilHealthy } from "../../support/command";
import { tempFolder } from "../../support/temp-folder";
import { type Host, startHost } from "./host";
import { KeptTab } from "./kept-tab";
import { lag } from "./lag";
import { leaveUnobserved } from "./unobserved";

export { expect };

export const pane = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const cursorRow = (page: Page, name: string) => pane(page, name).getByRole("row", { selected: true });

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Signs in by the API, and opens no page. */
export async function signIn(page: Page, url: string) {
  await expect(await page.request.post(`${url}/api/auth/practice`)).toBeOK();
}

export async function enterPractice(page: Page, url: string) {
  await signIn(page, url);
  await page.goto(`${url}/dashboard/twitter-feed`);
  // Each time that `expect` looks and misses, it describes the whole page. `waitFor` does not.
  await page.locator("footer", { hasText: /Wallet 1 · [\d.]+ SOL/ }).waitFor();
}

export async function enterByLoginPage(page: Page, url: string) {
  await page.goto(`${url}/login`);
  await expect(page.getByRole("button", { name: "Enter practice" })).toBeFocused();
  await press(page, "Enter");
  await expect(page.getByRole("contentinfo")).toContainText(/Wallet 1 · [\d.]+ SOL/);
}

export interface Mintwire {
  url: string;
  netUrl: string;
  drill: ReturnType<typeof drillsAt>;
}

interface Fixtures {
  /** Whether the page is drawn and its sound mixed. */
  observed: boolean;
  dataDir: string;
  mintwire: Mintwire;
  terminal: Page;
}

export const test = base.extend<Fixtures, { host: Host; tab: KeptTab }>({
  observed: ({ headless }, provide) => provide(!headless),

  host: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const host = await startHost();
      await provide(host);
      await host.stop();
    },
    { scope: "worker" },
  ],

  tab: [
    async ({ browser, host }, provide) => {
      const tab = new KeptTab(browser, host.url);
      await provide(tab);
      await tab.close();
    },
    { scope: "worker" },
  ],

  // @ts-expect-error -- Playwright gathers the options of the config and of `test.use` in this untyped fixture
  context: async ({ tab, _combinedContextOptions }, provide) => {
    await provide((await tab.take(_combinedContextOptions)).context());
    await tab.giveBack();
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  dataDir: async ({}, provide) => {
    const folder = tempFolder();
    await provide(folder.path);
    folder.remove();
  },

  /** A server in practice mode with a market and a data folder of its own, which serves the built browser app. */
  mintwire: async ({ host, dataDir, page }, provide) => {
    const { url, netUrl } = await host.call("startPractice", dataDir);
    await untilHealthy(url);
    await provide({ url, netUrl, drill: drillsAt(netUrl) });
    // A route that passes a request on would otherwise fail the test once the server has gone.
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await host.call("stopAll");
  },

  /** Fails the test on an uncaught error. */
  page: async ({ context, observed }, provide) => {
    const page = context.pages()[0]!;
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    if (!observed) await leaveUnobserved(context);
    if (process.env.LAG_MS) await lag(page.context(), Number(process.env.LAG_MS));
    await provide(page);
    expect(faults).toEqual([]);
  },

  /** A page with the practice trader signed in. */
  terminal: async ({ page, mintwire }, provide) => {
    await enterPractice(page, mintwire.url);
    await provide(page);
  },
});

/** The product as it is shipped: the built command, which is slower to start, and a page that is drawn and animated. */
export const commandTest = test.extend({
  reducedMotion: "no-preference",
  observed: true,
  mintwire: async ({ host, dataDir }, provide) => {
    const running = await startPractice(dataDir, ["--quiet"], { PORT: new URL(host.url).port });
    await provide(running);
    await running.stop();
  },
});

/** Stops the server, and starts it again on the same data, market and port. */
export async function restartServer(host: Host, dataDir: string, meanwhile?: () => Promise<void>) {
  await host.call("stopServer");
  await meanwhile?.();
  await untilHealthy((await host.call("startPractice", dataDir)).url);
}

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
