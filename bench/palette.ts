import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../practice/random";
import { type FloodedTerminal, withFloodedTerminal } from "./flooded-terminal";
import { timeKeys } from "./key-timer";
import { percentile, type Result, spread, whole } from "./result";

const COINS = 5_000;
const TWO_FRAMES_MS = 2_000 / 60;
const OPENINGS = { plain: 40, throttled: 20 };
const TYPED_EVERY = 4;
const TEXTS = ["pebo", "go to", "buy 0.5 mo", "wallet"];

function resultOf(id: string, name: string, times: number[]): Result {
  return {
    name: `${name}, with ${whole(COINS)} coins`,
    measured: spread(times, 95),
    target: { id, figure: percentile(times, 0.95), atMost: TWO_FRAMES_MS, unit: "ms" },
  };
}

async function measure({ page }: FloodedTerminal): Promise<Result[]> {
  await page.press("/");
  await page.until(`document.querySelector('[role="dialog"] [role="option"]')`);
  await page.press("Escape");
  const press = await timeKeys(page, `document.querySelector('[role="dialog"] [role="combobox"]')?.value`);
  const random = new Random(1);
  const keystrokes: number[] = [];
  async function open(text: string) {
    await sleep(random.between(200, 220));
    const took = await press("Control+k", "");
    for (const [at, key] of [...text].entries()) {
      await sleep(random.between(50, 70));
      keystrokes.push(await press(key, text.slice(0, at + 1)));
    }
    await sleep(50);
    await page.press("Escape");
    return took;
  }

  const openings: number[] = [];
  for (let count = 0; count < OPENINGS.plain; count++)
    openings.push(await open(count % TYPED_EVERY === 0 ? TEXTS[(count / TYPED_EVERY) % TEXTS.length]! : ""));
  await page.send("Emulation.setCPUThrottlingRate", { rate: 2 });
  const throttled: number[] = [];
  for (let count = 0; count < OPENINGS.throttled; count++) throttled.push(await open(""));
  return [
    resultOf("palette.opens", "Palette opens", openings),
    resultOf("palette.keystroke", "Palette answers a keystroke", keystrokes),
    resultOf("palette.slowed", "Palette opens, on a thread slowed to half its speed", throttled),
  ];
}

export const run = (): Promise<Result[]> => withFloodedTerminal(COINS, measure);
