import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../practice/random";
import { openBrowser, type Page, rowsOf, WINDOWS } from "./browser";
import { type FloodedTerminal, withFloodedTerminal } from "./flooded-terminal";
import { timeKeys } from "./key-timer";
import { percentile, type Result, spread, whole } from "./result";
import { LEAST_READ } from "./trade-flood";

const COINS = 5_000;
const CHANGES_PER_SECOND = 10_000;
const MOST_RATIO = 1.5;
const ROUNDS = 3;
const ROWS = { inView: 30, walked: 36, warmUp: 12 };
const CURSOR_ROW = `document.querySelector('[data-pane="tokens"] [aria-selected="true"]')`;
const CURSOR_INDEX = `${CURSOR_ROW}?.dataset.index`;
const ROWS_IN_VIEW = `[...${rowsOf("tokens")}].filter((row) =>
  row.getBoundingClientRect().bottom <= row.closest('[role="grid"]').getBoundingClientRect().bottom + 1).length`;
/** The plot's label begins with its coin's symbol, which has six letters. */
const CHART_IS_DRAWN = `${CURSOR_ROW}.textContent.toLowerCase().includes(
  document.querySelector('[data-pane="chart"] [data-drawn="true"]').ariaLabel.slice(0, 6))`;
const BARE_PAGE = `<div data-pane="tokens"><p aria-selected="true" data-index="0">Row 0</p></div><b></b><script>
  const row = document.querySelector("p");
  onkeydown = ({ key }) => (row.textContent = "Row " + (row.dataset.index = +row.dataset.index + (key === "j" ? 1 : -1)));
</script>`;
const START_TICKING = `window.ticks = setInterval(() => (document.querySelector("b").textContent = Date.now()), 50)`;

/** Down the list and back. The pauses vary, so that keys fall anywhere within a frame, and are the same for both pages. */
async function walker(page: Page) {
  const press = await timeKeys(page, CURSOR_INDEX);
  const random = new Random(1);
  return async (rows: number) => {
    const times: number[] = [];
    let row = 0;
    for (const step of [1, -1]) {
      for (let count = 0; count < rows; count++) {
        await sleep(random.between(40, 90));
        times.push(await press(step > 0 ? "j" : "k", String((row += step))));
      }
    }
    return times;
  };
}

/** The two pages take turns under the same flood. */
async function measure({ flood, page }: FloodedTerminal, bare: Page): Promise<Result[]> {
  await page.until(`${ROWS_IN_VIEW} >= ${ROWS.inView}`);
  for (const key of "gtj") await page.press(key);
  await page.until(`${CURSOR_INDEX} === "0" && document.querySelector('[data-pane="chart"] canvas')`);
  await bare.goTo(`data:text/html,${encodeURIComponent(BARE_PAGE)}`);
  await bare.until(CURSOR_INDEX);

  const walkTerminal = await walker(page);
  const walkBare = await walker(bare);
  // The flood stops between turns, so that neither page inherits a backlog on the server.
  async function takeTurns(rows: number) {
    const ours = await flood.during(CHANGES_PER_SECOND, 10, () => walkTerminal(rows), rows === ROWS.walked);
    await page.until(CHART_IS_DRAWN);
    await bare.evaluate(START_TICKING);
    const baseline = await flood.during(CHANGES_PER_SECOND, 10, () => walkBare(rows), false);
    await bare.evaluate("clearInterval(ticks)");
    return { ours, baseline };
  }

  await takeTurns(ROWS.warmUp);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push(await takeTurns(ROWS.walked));
  const ours = rounds.flatMap((round) => round.ours);
  const baseline = rounds.flatMap((round) => round.baseline);
  const ratio = percentile(ours, 0.95) / percentile(baseline, 0.95);
  return [
    {
      name: `Key → painted in the coin table, with ${whole(COINS)} coins and ${whole(CHANGES_PER_SECOND)} price changes a second`,
      measured: `${spread(ours, 95)}: ${ratio.toFixed(2)}×`,
      baseline: `${spread(baseline, 95)} on a bare page with one ticking figure`,
      target: { id: "keys.p95", figure: ratio, atMost: MOST_RATIO, unit: "×" },
      // A miss under a lighter load is still a miss, but a pass proves nothing.
      voidBecause: ratio <= MOST_RATIO && flood.shortfall(CHANGES_PER_SECOND),
    },
    {
      name: "The price changes that the server read while the terminal was timed",
      measured: `${whole(flood.rate())} a second`,
      target: { id: "keys.load", figure: flood.rate(), atLeast: LEAST_READ * CHANGES_PER_SECOND, unit: "a second" },
    },
  ];
}

export async function run(): Promise<Result[]> {
  const bare = await openBrowser(WINDOWS["1440p"]);
  try {
    return await withFloodedTerminal(COINS, (terminal) => measure(terminal, bare.page), WINDOWS["1440p"]);
  } finally {
    await bare.close();
  }
}
