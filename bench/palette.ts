import { setTimeout as sleep } from "node:timers/promises";
import { startPracticeNet } from "../practice/practice-net";
import { systemClock } from "../protocol/clock";
import { enterTerminal, openBrowser, type Page } from "./browser";
import { timeKeys } from "./key-timer";
import { startLiveServer } from "./live-server";
import { ms, percentile, type Result, spread, whole } from "./result";
import { startTradeFlood } from "./trade-flood";

const COINS = 5_000;
const TWO_FRAMES_MS = 2_000 / 60;
const ROUNDS = 20;
const TEXTS = ["pebo", "go to", "buy 0.5 mo", "wallet"];

function resultOf(name: string, times: number[]): Result {
  return {
    name: `${name}, with ${whole(COINS)} coins`,
    measured: spread(times, 95),
    target: `p95 within two frames (${ms(TWO_FRAMES_MS)})`,
    met: percentile(times, 0.95) <= TWO_FRAMES_MS,
  };
}

async function measure(page: Page): Promise<Result[]> {
  await page.press("/");
  await page.until(`document.querySelector('[role="dialog"] [role="option"]')`);
  await page.press("Escape");
  const press = await timeKeys(page, `document.querySelector('[role="dialog"] [role="combobox"]')?.value`);
  const [openings, keystrokes]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    await sleep(200 + Math.random() * 20);
    openings.push(await press("Control+k", ""));
    const text = TEXTS[round % TEXTS.length]!;
    for (const [at, key] of [...text].entries()) {
      await sleep(50 + Math.random() * 20);
      keystrokes.push(await press(key, text.slice(0, at + 1)));
    }
    await page.press("Escape");
  }
  return [resultOf("Palette opens", openings), resultOf("Palette answers a keystroke", keystrokes)];
}

export async function run(): Promise<Result[]> {
  const net = await startPracticeNet({ port: 0, seed: 1, quiet: true, clock: systemClock });
  const flood = await startTradeFlood(net);
  const server = await startLiveServer(net, { env: flood.env });
  const browser = await openBrowser();
  try {
    await flood.launch(COINS);
    const known = (await server.client.get("/coins/index")).length;
    if (known < COINS) throw new Error(`The server knew only ${known} coins`);
    await enterTerminal(browser.page, server.ownerLink);
    return await measure(browser.page);
  } finally {
    await Promise.all([browser.close(), server.stop()]);
    await flood.stop();
    await net.close();
  }
}
