import { setTimeout as sleep } from "node:timers/promises";
import { startPracticeNet } from "../practice/practice-net";
import { systemClock } from "../protocol/clock";
import { enterTerminal, openBrowser, type Page, rowsOf } from "./browser";
import { timeKeys } from "./key-timer";
import { startLiveServer } from "./live-server";
import { percentile, type Result, spread, whole } from "./result";
import { startTradeFlood } from "./trade-flood";

const [COINS, CHANGES_PER_SECOND] = [5_000, 10_000];
const [ROUNDS, ROWS_WALKED] = [6, 20];
const SELECTED_ROW = `document.querySelector('[data-pane="tokens"] [aria-selected="true"]')?.ariaRowIndex`;
const BARE_PAGE = `<div data-pane="tokens"><p aria-selected="true" aria-rowindex="1">Row 1</p></div><b></b><script>
  const row = document.querySelector("p");
  onkeydown = ({ key }) => (row.textContent = "Row " + (row.ariaRowIndex = +row.ariaRowIndex + (key === "j" ? 1 : -1)));
</script>`;
const START_TICKING = `window.ticks = setInterval(() => (document.querySelector("b").textContent = Date.now()), 50)`;

/** Down the list and back, which scrolls it. The pauses vary, so that keys fall anywhere within a frame. */
async function walker(page: Page) {
  const press = await timeKeys(page, SELECTED_ROW);
  return async () => {
    const times: number[] = [];
    let row = 1;
    for (const step of [1, -1]) {
      for (let count = 0; count < ROWS_WALKED; count++) {
        await sleep(40 + Math.random() * 50);
        times.push(await press(step > 0 ? "j" : "k", String((row += step))));
      }
    }
    return times;
  };
}

/** The two pages take turns. The market stands still during the baseline's turn, so that nothing slows it. */
export async function run(): Promise<Result[]> {
  const net = await startPracticeNet({ port: 0, seed: 1, quiet: true, clock: systemClock });
  const flood = await startTradeFlood(net);
  const server = await startLiveServer(net, { env: flood.env });
  const [terminal, bare] = [await openBrowser(), await openBrowser()];
  try {
    await flood.launch(COINS);
    const { page } = terminal;
    await enterTerminal(page, server.ownerLink);
    await page.until(`${rowsOf("tokens")}.length`);
    for (const key of "gtj") await page.press(key);
    await page.until(`${SELECTED_ROW} === "1" && document.querySelector('[data-pane="chart"] canvas')`);
    await bare.page.goTo(`data:text/html,${encodeURIComponent(BARE_PAGE)}`);
    await bare.page.until(SELECTED_ROW);

    const [walkTerminal, walkBare] = [await walker(page), await walker(bare.page)];
    const [ours, baseline, ticking]: [number[], number[], number[]] = [[], [], []];
    for (let round = 0; round <= ROUNDS; round++) {
      const times = await flood.during(CHANGES_PER_SECOND, 10, walkTerminal);
      await sleep(300);
      const bareTimes = await walkBare();
      await bare.page.evaluate(START_TICKING);
      const tickingTimes = await flood.during(CHANGES_PER_SECOND, 10, walkBare);
      await bare.page.evaluate("clearInterval(ticks)");
      // The first round warms both up.
      if (round === 0) continue;
      ours.push(...times);
      baseline.push(...bareTimes);
      ticking.push(...tickingTimes);
    }
    const known = (await server.client.get("/coins/index")).length;
    if (known < COINS) throw new Error(`The server knew only ${known} coins`);
    const ratio = percentile(ours, 0.95) / percentile(baseline, 0.95);
    return [
      {
        name: `Key → painted, with ${whole(COINS)} coins and ${whole(CHANGES_PER_SECOND)} price changes a second`,
        measured: `${spread(ours, 95)}: ${ratio.toFixed(2)}× (the server read ${whole(flood.rate())} changes a second)`,
        baseline: `${spread(baseline, 95)} on a bare page that repaints one row`,
        target: "p95 at most 2×",
        met: ratio <= 2 && flood.rate() >= 0.95 * CHANGES_PER_SECOND,
      },
      {
        name: "That bare page while the market runs, with one figure that ticks",
        measured: `${spread(ticking, 95)}: ${(percentile(ticking, 0.95) / percentile(baseline, 0.95)).toFixed(2)}×`,
        target: "none: it shows what the machine leaves to any live page",
        met: null,
      },
    ];
  } finally {
    await Promise.all([terminal.close(), bare.close(), server.stop()]);
    await flood.stop();
    await net.close();
  }
}
