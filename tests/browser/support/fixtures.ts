import { test as base, expect, type Page } from "@playwright/test";
import { drillsAt, startPractice, untilHealthy } from "../../support/command";
import { tempFolder } from "../../support/temp-folder";
import { type Host, startHost } from "./host";
import { KeptTab } from "./kept-tab";
import { lag } from "./lag";

export { expect };

export const pane = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const cursorRow = (page: Page, name: string) => pane(page, name).getByRole("row", { selected: true });

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Signs in by the API and opens the terminal. */
export async function enterPractice(page: Page, url: string) {
  await expect(await page.request.post(`${url}/api/auth/practice`)).toBeOK();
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

interface RestartableMintwire extends Mintwire {
  stop(): Promise<void>;
  /** Starts it again on the same data and port. */
  start(): Promise<void>;
}

export const test = base.extend<{ dataDir: string; mintwire: Mintwire; terminal: Page }, { host: Host; tab: KeptTab }>({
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
  page: async ({ context }, provide) => {
    const page = context.pages()[0]!;
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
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

/** For tests of restarts, and of the product as it is shipped: their `mintwire` is the built command, which is slower to start. */
export const commandTest = test.extend<{ mintwire: RestartableMintwire }>({
  reducedMotion: "no-preference",
  mintwire: async ({ dataDir }, provide) => {
    let running = await startPractice(dataDir);
    const { url } = running;
    await provide({
      url,
      get netUrl() {
        return running.netUrl;
      },
      drill: (name, body) => running.drill(name, body),
      stop: async () => void (await running.stop()),
      start: async () => void (running = await startPractice(dataDir, ["--quiet"], { PORT: new URL(url).port })),
    });
    await running.stop();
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
