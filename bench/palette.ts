import { setTimeout as sleep } from "node:timers/promises";
import { type FloodedTerminal, withFloodedTerminal } from "./flooded-terminal";
import { timeKeys } from "./key-timer";
import { percentile, type Result, spread, whole } from "./result";

const COINS = 5_000;
const TWO_FRAMES_MS = 2_000 / 60;
const ROUNDS = 20;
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
  return [
    resultOf("palette.opens", "Palette opens", openings),
    resultOf("palette.keystroke", "Palette answers a keystroke", keystrokes),
  ];
}

export const run = (): Promise<Result[]> => withFloodedTerminal(COINS, measure);
