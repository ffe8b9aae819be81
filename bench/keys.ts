import { setTimeout as sleep } from "node:timers/promises";
import { openBrowser, type Page, rowsOf } from "./browser";
import { type FloodedTerminal, withFloodedTerminal } from "./flooded-terminal";
import { timeKeys } from "./key-timer";
import { percentile, type Result, spread, whole } from "./result";

const [COINS, CHANGES_PER_SECOND] = [5_000, 10_000];
const [ROUNDS, ROWS_WALKED] = [6, 20];
const SELECTED_ROW = `document.querySelector('[data-pane="tokens"] [aria-selected="true"]')?.dataset.index`;
const BARE_PAGE = `<div data-pane="tokens"><p aria-selected="true" data-index="0">Row 0</p></div><b></b><script>
  const row = document.querySelector("p");
  onkeydown = ({ key }) => (row.textContent = "Row " + (row.dataset.index = +row.dataset.index + (key === "j" ? 1 : -1)));
</script>`;
const START_TICKING = `window.ticks = setInterval(() => (document.querySelector("b").textContent = Date.now()), 50)`;

/** Down the list and back, which scrolls it. The pauses vary, so that keys fall anywhere within a frame. */
async function walker(page: Page) {
  const press = await timeKeys(page, SELECTED_ROW);
  return async () => {
    const times: number[] = [];
    let row = 0;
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
async function measure({ flood, page }: FloodedTerminal, bare: Page): Promise<Result[]> {
  await page.until(`${rowsOf("tokens")}.length`);
  for (const key of "gtj") await page.press(key);
  await page.until(`${SELECTED_ROW} === "0" && document.querySelector('[data-pane="chart"] canvas')`);
  await bare.goTo(`data:text/html,${encodeURIComponent(BARE_PAGE)}`);
  await bare.until(SELECTED_ROW);

  const [walkTerminal, walkBare] = [await walker(page), await walker(bare)];
  const [ours, baseline, ticking]: [number[], number[], number[]] = [[], [], []];
  for (let round = 0; round <= ROUNDS; round++) {
    const times = await flood.during(CHANGES_PER_SECOND, 10, walkTerminal);
    await sleep(300);
    const bareTimes = await walkBare();
    await bare.evaluate(START_TICKING);
    const tickingTimes = await flood.during(CHANGES_PER_SECOND, 10, walkBare);
    await bare.evaluate("clearInterval(ticks)");
    // The first round warms both up.
    if (round === 0) continue;
    ours.push(...times);
    baseline.push(...bareTimes);
    ticking.push(...tickingTimes);
  }
  const ratio = percentile(ours, 0.95) / percentile(baseline, 0.95);
  return [
    {
      name: `Key → painted, with ${whole(COINS)} coins and ${whole(CHANGES_PER_SECOND)} price changes a second`,
      measured: `${spread(ours, 95)}: ${ratio.toFixed(2)}× (the server read ${whole(flood.rate())} changes a second)`,
      baseline: `${spread(baseline, 95)} on a bare page that repaints one row`,
      target: { id: "keys.p95", figure: ratio, atMost: 2, unit: "×" },
      voidBecause: flood.shortfall(CHANGES_PER_SECOND),
    },
    {
      name: "That bare page while the market runs, with one figure that ticks",
      measured: `${spread(ticking, 95)}: ${(percentile(ticking, 0.95) / percentile(baseline, 0.95)).toFixed(2)}×`,
    },
  ];
}

export async function run(): Promise<Result[]> {
  const bare = await openBrowser();
  try {
    return await withFloodedTerminal(COINS, (terminal) => measure(terminal, bare.page));
  } finally {
    await bare.close();
  }
}
