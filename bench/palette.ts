import { randomBytes } from "node:crypto";
import { type CDPSession, chromium, type Page } from "@playwright/test";
import bs58 from "bs58";
import type { CoinEntry } from "../protocol/coin";
import { BROWSER_FLAGS, findBrowser } from "../scripts/find-browser.js";
import { startPractice } from "../tests/support/command";
import { tempFolder } from "../tests/support/temp-folder";
import { ms, percentile, type Result } from "./result";

const COINS = 5_000;
const TWO_FRAMES_MS = 2_000 / 60;
const ROUNDS = 20;
const SYLLABLES = "pe bo do ge mo on ca ti wi fu ra zu ki lo ma".split(" ");
const TEXTS = ["pebo", "go to", "buy 0.5 mo", "wallet"];

/** Made-up coins, about ten to a ticker. */
function madeUpCoins(): CoinEntry[] {
  return Array.from({ length: COINS }, (_, at) => {
    const word = [at, Math.floor(at / 15), Math.floor(at / 225) % 2].map((digit) => SYLLABLES[digit % 15]).join("");
    const coin = { mint: bs58.encode(randomBytes(32)), symbol: word.toUpperCase(), name: `The ${word} coin ${at}` };
    return { ...coin, launchpad: "pump", created_at: new Date(Date.now() - at * 9_000).toISOString(), marketCap: at };
  });
}

/**
 * From the key event's own time to the end of the frame that shows its result, so it includes the wait for that
 * frame. It is text because the page cannot run what tsx compiles.
 */
const TIMER = `addEventListener("keydown", ({ key, timeStamp }) => {
  if (key === "Control") return;
  window.drawn = new Promise((resolve) => requestAnimationFrame(() => {
    const shown = document.querySelector('[role="dialog"] [role="combobox"]')?.value;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve({ shown, took: performance.now() - timeStamp });
    port2.postMessage(0);
  }));
}, true)`;

interface Sample {
  took: number;
  cpu: number;
}

/** The CPU time that the page's main thread has used, which other work on the machine hardly changes. */
async function cpuMs(devtools: CDPSession) {
  const { metrics } = await devtools.send("Performance.getMetrics");
  return (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN) * 1_000;
}

async function timePress(page: Page, devtools: CDPSession, key: string, expected: string): Promise<Sample> {
  const before = await cpuMs(devtools);
  await page.keyboard.press(key);
  const { shown, took } = await page.evaluate<{ shown?: string; took: number }>("window.drawn");
  const cpu = (await cpuMs(devtools)) - before;
  if (shown !== expected) throw new Error(`The timed frame showed "${shown}" and not "${expected}"`);
  await page.waitForTimeout(60);
  return { took, cpu };
}

const spread = (times: number[]) => `p50 ${ms(percentile(times, 0.5))}, p95 ${ms(percentile(times, 0.95))}`;

function resultOf(name: string, samples: Sample[]): Result {
  const times = samples.map(({ took }) => took);
  return {
    name: `${name}, ${COINS.toLocaleString("en-US")} made-up coins`,
    measured: `${spread(times)} (the page's CPU time meanwhile: ${spread(samples.map(({ cpu }) => cpu))})`,
    target: `p95 within two frames (${ms(TWO_FRAMES_MS)})`,
    met: percentile(times, 0.95) <= TWO_FRAMES_MS,
  };
}

async function measure(page: Page, url: string): Promise<Result[]> {
  const body = JSON.stringify(madeUpCoins());
  await page.route("**/api/coins/index", (route) => route.fulfill({ contentType: "application/json", body }));
  await page.goto(`${url}/login`);
  await page.getByRole("button", { name: "Enter practice" }).press("Enter");
  await page.getByText(/buy 0\.1/).waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type(`coin ${COINS - 1}`);
  await page.getByRole("option").first().waitFor();
  await page.keyboard.press("Escape");
  await page.evaluate(TIMER);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");

  const openings: Sample[] = [];
  const keystrokes: Sample[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await page.waitForTimeout(200);
    openings.push(await timePress(page, devtools, "Control+k", ""));
    const text = TEXTS[round % TEXTS.length] ?? "";
    for (const [at, key] of [...text].entries())
      keystrokes.push(await timePress(page, devtools, key, text.slice(0, at + 1)));
    await page.keyboard.press("Escape");
  }
  return [resultOf("Palette opens", openings), resultOf("Palette answers a keystroke", keystrokes)];
}

export async function run(): Promise<Result[]> {
  const folder = tempFolder();
  const mintwire = await startPractice(folder.path);
  try {
    const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });
    const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
    return await measure(page, mintwire.url).finally(() => browser.close());
  } finally {
    await mintwire.stop();
    folder.remove();
  }
}
