import { setTimeout as sleep } from "node:timers/promises";
import { startPractice } from "../tests/support/command";
import { tempFolder } from "../tests/support/temp-folder";
import { enterTerminal, openBrowser, type Page, rowsOf } from "./browser";
import type { Result } from "./result";

const MOST_BYTES = 250_000;
const TERMINAL = `${rowsOf("feed")}.length && ${rowsOf("tokens")}.length && document.body.textContent.includes("buy 0.1")`;
const kilobytes = (bytes: number) => `${(bytes / 1_000).toFixed(1)} kB`;

/** As the server sent them. */
async function scriptBytes(page: Page) {
  const scripts = await page.evaluate<{ encodedBodySize: number; decodedBodySize: number }[]>(
    `performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".js")).map((entry) => entry.toJSON())`,
  );
  if (scripts[0]!.encodedBodySize >= scripts[0]!.decodedBodySize) throw new Error("The scripts came uncompressed");
  return scripts.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);
}

/**
 * Every script that the page's HTML does not name is held back, until the terminal shows its posts, coins and wallet
 * and has moved the cursor for a key. If it needed one of them, it never gets there.
 */
async function measure(page: Page, url: string): Promise<Result[]> {
  await page.send("Network.enable");
  await page.send("Network.setCacheDisabled", { cacheDisabled: true });
  await enterTerminal(page, `${url}/login`);
  await page.goTo("about:blank");
  const html = await (await fetch(url)).text();
  page.events.on("Fetch.requestPaused", ({ requestId, request }) => {
    if (html.includes(new URL(request.url).pathname)) void page.send("Fetch.continueRequest", { requestId });
  });
  await page.send("Fetch.enable", { patterns: [{ urlPattern: "*.js" }] });
  await page.goTo(`${url}/dashboard/tokens`);
  await page.until(TERMINAL);
  await page.press("j");
  await page.until(`document.querySelector('[data-pane="tokens"] [aria-selected="true"]')`);
  const needed = await scriptBytes(page);

  await page.send("Fetch.disable");
  await page.until(`document.querySelector('[data-pane="chart"] canvas')`);
  await sleep(1_000);
  return [
    {
      name: "JavaScript needed for the terminal's first paint, gzipped",
      measured: `${kilobytes(needed)} (${kilobytes(await scriptBytes(page))} once the chart, the other panes and the dialogs have followed)`,
      target: { id: "first-paint.scripts", figure: needed / 1_000, atMost: MOST_BYTES / 1_000, unit: "kB" },
    },
  ];
}

export async function run(): Promise<Result[]> {
  const folder = tempFolder();
  // The browser comes first: if there is none, no server is left running.
  const browser = await openBrowser();
  const mintwire = await startPractice(folder.path, []);
  try {
    return await measure(browser.page, mintwire.url);
  } finally {
    await Promise.all([browser.close(), mintwire.stop()]);
    folder.remove();
  }
}
